import type { ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import { call } from '../api/client.js';
import { defineWords, useLanguage } from '../language/words.js';
import { IdentityFields, identityOf } from '../passengers/identity-fields.js';
import { ActionForm, type Typed } from '../ui/action-form.js';
import { Field } from '../ui/fields.js';
import { Page } from '../ui/page.js';
import { hrefOf } from '../ui/url-state.js';
import { ContactFields, NewPassword, useCredentialWords } from './credential-fields.js';
import { signIn, useNextPage, useSession } from './session.js';

const useWords = defineWords({
  en: {
    title: 'Create an account',
    lead: 'You become its first passenger, and can add others later.',
    usernameHint: 'Letters a to z, with digits, dots, hyphens or underscores if you like.',
    password: 'Password',
    signIn: 'I already have an account',
  },
  zh: {
    title: '注册账户',
    lead: '您将成为账户的第一位乘车人，之后可添加他人。',
    usernameHint: '须含英文字母，可用数字、点、连字符和下划线。',
    password: '密码',
    signIn: '已有账户，去登录',
  },
});

export default function RegisterPage(): ReactNode {
  const words = useWords();
  const labels = useCredentialWords();
  const language = useLanguage();
  const next = useNextPage();
  if (useSession().data) return <Redirect href={next ?? '/'} replace />;
  const register = async (typed: Typed): Promise<void> => {
    const login = { username: typed('username'), password: typed('newPassword') };
    const contact = { email: typed('email'), phone: typed('phone'), language };
    await call('register', { body: { ...login, ...identityOf(typed), ...contact } });
    await signIn(login.username, login.password);
  };
  return (
    <Page title={words.title} lead={words.lead} width="narrow">
      <div className="card">
        <ActionForm submit={words.title} act={register}>
          <IdentityFields />
          <ContactFields />
          <Field
            name="username"
            label={labels.username}
            hint={words.usernameHint}
            maxLength={64}
            autoComplete="username"
          />
          <NewPassword label={words.password} />
        </ActionForm>
      </div>
      <Link href={hrefOf('/sign-in', { next })}>{words.signIn}</Link>
    </Page>
  );
}
