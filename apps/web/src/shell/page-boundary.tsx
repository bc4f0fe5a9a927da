import { Component, type ReactNode } from 'react';
import { defineWords } from '../language/words.js';
import { Button } from '../ui/button.js';
import { Page } from '../ui/page.js';

const useWords = defineWords({
  en: {
    title: 'This page didn’t load',
    lead: 'Check your connection, then reload it. Your orders are safe.',
    reload: 'Reload',
  },
  zh: { title: '页面未能加载', lead: '请检查网络后刷新。您的订单不受影响。', reload: '刷新' },
});

function Failed(): ReactNode {
  const words = useWords();
  return (
    <Page title={words.title} lead={words.lead} width="narrow">
      <Button look="primary" onPress={() => location.reload()}>
        {words.reload}
      </Button>
    </Page>
  );
}

/** A page's script may fail to arrive: offline, or after a new release has replaced it. */
export class PageBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed ? <Failed /> : this.props.children;
  }
}
