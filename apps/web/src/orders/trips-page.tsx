import type { ReactNode } from 'react';
import { defineWords } from '../language/words.js';
import { useShellWords } from '../shell/shell-words.js';
import { Page } from '../ui/page.js';
import { Tabs } from '../ui/tabs.js';

const useTabs = defineWords({
  en: { '/orders': 'Orders', '/tickets': 'My tickets', '/waitlist': 'Waitlist', '/draws': 'Draws' },
  zh: { '/orders': '订单', '/tickets': '本人车票', '/waitlist': '候补', '/draws': '抽号' },
});

export function TripsPage({ children }: { children: ReactNode }): ReactNode {
  const { trips } = useShellWords();
  return (
    <Page title={trips} width="medium">
      <Tabs label={trips} links={Object.entries(useTabs())} />
      {children}
    </Page>
  );
}
