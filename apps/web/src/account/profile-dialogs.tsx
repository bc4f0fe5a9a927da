import type { ReactNode } from 'react';
import type { Language, Profile } from '#contracts';
import { call } from '../api/client.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { ActionForm, type Typed } from '../ui/action-form.js';
import { DialogButton } from '../ui/dialog.js';
import { Select } from '../ui/fields.js';
import { ContactFields, CurrentPassword, NewPassword } from './credential-fields.js';
import { leaveAccount } from './session.js';

const useWords = defineWords({
  en: {
    edit: 'Edit contact details',
    language: 'Language of emails',
    password: 'Change password',
    changed: 'Your password is changed, and your other devices are signed out.',
    delete: 'Delete account',
    consequence: 'Your account, passengers and notices are deleted for good.',
  },
  zh: {
    edit: '修改联系方式',
    language: '邮件语言',
    password: '修改密码',
    changed: '密码已修改，其他设备已退出登录。',
    delete: '注销账户',
    consequence: '账户、乘车人和通知将被永久删除。',
  },
});

export function EditContact({ profile }: { profile: Profile }): ReactNode {
  const words = useWords();
  const { save } = useVocabulary();
  const edit = (typed: Typed): Promise<Profile> => {
    const changed = (name: 'email' | 'phone'): string | undefined =>
      typed(name) === profile[name] ? undefined : typed(name);
    const language = typed('language') as Language;
    return call('editProfile', {
      body: {
        password: typed('password'),
        email: changed('email'),
        phone: changed('phone'),
        language,
      },
    });
  };
  return (
    <DialogButton label={words.edit} title={words.edit}>
      {(close) => (
        <ActionForm submit={save} act={edit} onDone={close}>
          <ContactFields email={profile.email ?? ''} phone={profile.phone ?? ''} />
          <Select
            name="language"
            label={words.language}
            defaultValue={profile.language}
            options={[
              ['zh', '中文'],
              ['en', 'English'],
            ]}
          />
          <CurrentPassword />
        </ActionForm>
      )}
    </DialogButton>
  );
}

export function ChangePassword(): ReactNode {
  const words = useWords();
  return (
    <DialogButton label={words.password} title={words.password}>
      {() => (
        <ActionForm
          submit={words.password}
          done={words.changed}
          act={(typed) =>
            call('changePassword', {
              body: { password: typed('password'), newPassword: typed('newPassword') },
            })
          }
        >
          <CurrentPassword />
          <NewPassword />
        </ActionForm>
      )}
    </DialogButton>
  );
}

export function DeleteAccount(): ReactNode {
  const words = useWords();
  return (
    <DialogButton label={words.delete} title={words.delete}>
      {() => (
        <ActionForm
          look="danger"
          submit={words.delete}
          act={(typed) => call('deleteAccount', { body: { password: typed('password') } })}
          onDone={leaveAccount}
        >
          <p>{words.consequence}</p>
          <CurrentPassword />
        </ActionForm>
      )}
    </DialogButton>
  );
}
