import { useState, type ReactNode } from 'react';
import { call } from '../../api/client.js';
import { defineWords } from '../../language/words.js';
import { DocumentFields, documentOf } from '../../passengers/identity-fields.js';
import { ActionForm, type Typed } from '../../ui/action-form.js';
import { Alert } from '../../ui/alert.js';
import { Field } from '../../ui/fields.js';
import { Page } from '../../ui/page.js';
import { useStaffWords } from '../staff-words.js';

const useWords = defineWords({
  en: {
    lead: 'Compare the document with its holder. Their account then sees every ticket issued for it.',
    login: 'Their username, email or phone',
    verify: 'Verify',
    verified: (username: string) => `The document of ${username} is verified`,
  },
  zh: {
    lead: '请核对证件与本人。核验后，该账户可查看使用此证件购买的全部车票。',
    login: '旅客的用户名、邮箱或手机号',
    verify: '核验',
    verified: (username) => `${username} 的证件已核验`,
  },
});

export function VerifyPage(): ReactNode {
  const words = { ...useStaffWords(), ...useWords() };
  const [verified, setVerified] = useState<string>();
  const [count, setCount] = useState(0);

  async function verify(typed: Typed): Promise<void> {
    setVerified(undefined);
    const { username } = await call('verifyDocument', {
      body: { login: typed('login'), realName: typed('realName'), document: documentOf(typed) },
    });
    setVerified(username);
    setCount(count + 1);
  }

  return (
    <Page title={words.sections.verify} lead={words.lead} width="medium">
      {verified && <Alert tone="success" title={words.verified(verified)} />}
      <div className="card">
        <ActionForm key={count} submit={words.verify} act={verify}>
          <div className="columns">
            <Field name="login" label={words.login} autoComplete="off" />
            <Field name="realName" label={words.realName} autoComplete="off" />
          </div>
          <DocumentFields />
        </ActionForm>
      </div>
    </Page>
  );
}
