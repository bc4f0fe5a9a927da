import type { ReactNode } from 'react';
import { Alert } from '../../ui/alert.js';
import { scrollIntoView } from '../parts/scroll-into-view.js';
import { useAccessWords } from './access-words.js';

export function Secret({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <div ref={scrollIntoView}>
      <Alert tone="success" title={title}>
        <code className="verbatim">{text}</code>
        <small>{useAccessWords().shownOnce}</small>
      </Alert>
    </div>
  );
}
