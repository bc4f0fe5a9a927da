import type { ReactNode } from 'react';
import { Page } from '../ui/page.js';
import { useShellWords } from './shell-words.js';
import { useOperator } from './operator.js';

export default function TermsPage(): ReactNode {
  const { terms } = useOperator();
  return (
    <Page title={useShellWords().terms} width="medium">
      <p className="card as-written">
        {/^https?:\/\/\S+$/.test(terms) ? <a href={terms}>{terms}</a> : terms}
      </p>
    </Page>
  );
}
