import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { call } from '../api/client.js';
import { defineWords } from '../language/words.js';
import { ActionForm } from '../ui/action-form.js';
import { Alert } from '../ui/alert.js';
import { Page } from '../ui/page.js';
import { useLinkToken } from './link-token.js';

const useWords = defineWords({
  en: {
    title: 'Verify your email',
    lead: 'Then we can write to you about your trips.',
    verify: 'This is my address',
    done: 'Your address is verified',
    account: 'Go to your account',
  },
  zh: {
    title: '验证邮箱',
    lead: '验证后即可接收行程邮件。',
    verify: '确认是我的邮箱',
    done: '邮箱已验证',
    account: '前往我的账户',
  },
});

/** It waits for a press, so that a mail scanner that opens the link doesn't use it up. */
export default function VerifyEmailPage(): ReactNode {
  const words = useWords();
  const token = useLinkToken();
  const [isDone, setDone] = useState(false);
  return (
    <Page title={words.title} lead={words.lead} width="narrow">
      {isDone ? (
        <Alert tone="success" title={words.done} />
      ) : (
        <ActionForm
          submit={words.verify}
          act={() => call('verifyEmail', { body: { token } })}
          onDone={() => setDone(true)}
        />
      )}
      <Link href="/account">{words.account}</Link>
    </Page>
  );
}
