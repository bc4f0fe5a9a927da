import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { call } from '../api/client.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { ActionForm } from '../ui/action-form.js';
import { Alert } from '../ui/alert.js';
import { ButtonLink } from '../ui/button.js';
import { Field } from '../ui/fields.js';
import { Page } from '../ui/page.js';
import { NewPassword, useCredentialWords } from './credential-fields.js';
import { useLinkToken } from './link-token.js';
import { useOnwardHref } from './session.js';

const useWords = defineWords({
  en: {
    title: 'Reset your password',
    send: 'Email me a link',
    sent: 'If an account has that address, a link is on its way.',
    set: 'Set the password',
    done: 'Your password is changed',
    again: 'Ask for a new link',
  },
  zh: {
    title: '重置密码',
    send: '发送重置链接',
    sent: '如该邮箱已注册，重置链接已发出。',
    set: '设置新密码',
    done: '密码已修改',
    again: '重新获取链接',
  },
});

export default function ResetPasswordPage(): ReactNode {
  const words = useWords();
  const { email } = useCredentialWords();
  const token = useLinkToken();
  return (
    <Page title={words.title} width="narrow">
      {token ? (
        <SetPassword token={token} />
      ) : (
        <div className="card">
          <ActionForm
            submit={words.send}
            done={words.sent}
            act={(typed) => call('requestPasswordReset', { body: { email: typed('email') } })}
          >
            <Field name="email" type="email" label={email} autoComplete="email" />
          </ActionForm>
        </div>
      )}
    </Page>
  );
}

function SetPassword({ token }: { token: string }): ReactNode {
  const words = useWords();
  const { signIn } = useVocabulary();
  const signInHref = useOnwardHref('/sign-in');
  const resetHref = useOnwardHref('/reset-password');
  const [isDone, setDone] = useState(false);
  if (isDone)
    return (
      <Alert
        tone="success"
        title={words.done}
        action={
          <ButtonLink look="primary" href={signInHref}>
            {signIn}
          </ButtonLink>
        }
      />
    );
  return (
    <>
      <div className="card">
        <ActionForm
          submit={words.set}
          act={(typed) =>
            call('resetPassword', { body: { token, newPassword: typed('newPassword') } })
          }
          onDone={() => setDone(true)}
        >
          <NewPassword />
        </ActionForm>
      </div>
      <Link href={resetHref}>{words.again}</Link>
    </>
  );
}
