import type { ReactNode } from 'react';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { ButtonLink } from '../ui/button.js';
import { Page } from '../ui/page.js';

const useWords = defineWords({
  en: { title: 'There is no such page', lead: 'Check the address, or start from a search.' },
  zh: { title: '页面不存在', lead: '请核对网址，或重新查询车票。' },
});

export function NotFoundPage(): ReactNode {
  return (
    <Page {...useWords()} width="narrow">
      <ButtonLink look="primary" href="~/">
        {useVocabulary().findTrains}
      </ButtonLink>
    </Page>
  );
}
