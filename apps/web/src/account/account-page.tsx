import type { ReactNode } from 'react';
import { call } from '../api/client.js';
import { defineWords } from '../language/words.js';
import { useShellWords } from '../shell/shell-words.js';
import { ActionForm } from '../ui/action-form.js';
import { Page } from '../ui/page.js';
import { Tabs } from '../ui/tabs.js';
import { leaveAccount } from './session.js';

const useWords = defineWords({
  en: { signOut: 'Sign out', tabs: { '/account': 'Profile', '/passengers': 'Passengers' } },
  zh: { signOut: '退出登录', tabs: { '/account': '个人资料', '/passengers': '乘车人' } },
});

export function AccountPage({ children }: { children: ReactNode }): ReactNode {
  const words = useWords();
  const { account } = useShellWords();
  const signOut = (
    <ActionForm
      look="secondary"
      submit={words.signOut}
      act={() => call('logOut', {})}
      onDone={leaveAccount}
    />
  );
  return (
    <Page title={account} actions={signOut} width="medium">
      <Tabs label={account} links={Object.entries(words.tabs)} />
      {children}
    </Page>
  );
}
