import type { ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import { defineWords } from '../language/words.js';
import { ActionForm } from '../ui/action-form.js';
import { Field } from '../ui/fields.js';
import { Page } from '../ui/page.js';
import { signIn, useNextPage, useOnwardHref, useSession } from './session.js';

const useWords = defineWords({
  en: {
    title: 'Sign in',
    lead: 'You’ll carry on from where you were.',
    login: 'Username, email or phone',
    password: 'Password',
    register: 'Create an account',
    forgotten: 'Forgotten your password?',
  },
  zh: {
    title: '登录',
    lead: '登录后将回到刚才的页面。',
    login: '用户名、邮箱或手机号',
    password: '密码',
    register: '注册账户',
    forgotten: '忘记密码？',
  },
});

export default function SignInPage(): ReactNode {
  const words = useWords();
  const next = useNextPage();
  const registerHref = useOnwardHref('/register');
  const resetHref = useOnwardHref('/reset-password');
  const profile = useSession().data;
  if (profile) {
    const home = profile.role === 'passenger' ? '/' : '/staff';
    return <Redirect href={next && next !== '/' ? next : home} replace />;
  }
  return (
    <Page title={words.title} lead={words.lead} width="narrow">
      <div className="card">
        <ActionForm submit={words.title} act={(typed) => signIn(typed('login'), typed('password'))}>
          <Field name="login" label={words.login} autoComplete="username" />
          <Field
            name="password"
            label={words.password}
            type="password"
            autoComplete="current-password"
          />
        </ActionForm>
      </div>
      <p className="spread wrap">
        <Link href={registerHref}>{words.register}</Link>
        <Link href={resetHref}>{words.forgotten}</Link>
      </p>
    </Page>
  );
}
