import type { ReactNode } from 'react';
import { defineWords } from '../language/words.js';
import { Field } from '../ui/fields.js';

export const useCredentialWords = defineWords({
  en: {
    username: 'Username',
    email: 'Email',
    phone: 'Phone',
    current: 'Current password',
    new: 'New password',
    length: 'At least 8 characters.',
  },
  zh: {
    username: '用户名',
    email: '邮箱',
    phone: '手机号',
    current: '当前密码',
    new: '新密码',
    length: '至少 8 个字符。',
  },
});

export function CurrentPassword(): ReactNode {
  return (
    <Field
      name="password"
      type="password"
      label={useCredentialWords().current}
      autoComplete="current-password"
    />
  );
}

export function NewPassword({ label }: { label?: string }): ReactNode {
  const words = useCredentialWords();
  return (
    <Field
      name="newPassword"
      type="password"
      label={label ?? words.new}
      hint={words.length}
      minLength={8}
      maxLength={200}
      autoComplete="new-password"
    />
  );
}

export function ContactFields({ email, phone }: { email?: string; phone?: string }): ReactNode {
  const words = useCredentialWords();
  return (
    <>
      <Field
        name="email"
        type="email"
        label={words.email}
        autoComplete="email"
        defaultValue={email}
      />
      <Field name="phone" type="tel" label={words.phone} autoComplete="tel" defaultValue={phone} />
    </>
  );
}
