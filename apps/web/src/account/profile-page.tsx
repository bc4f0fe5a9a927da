import type { ReactNode } from 'react';
import type { Profile } from '#contracts';
import { call } from '../api/client.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { ActionForm } from '../ui/action-form.js';
import { Card } from '../ui/page.js';
import { AccountPage } from './account-page.js';
import { useCredentialWords } from './credential-fields.js';
import { ChangePassword, DeleteAccount, EditContact } from './profile-dialogs.js';

const useWords = defineWords({
  en: {
    security: 'Security',
    verified: 'Verified',
    unverified: 'Not verified',
    verify: 'Email me a verification link',
    sent: 'The link is on its way.',
  },
  zh: {
    security: '账户安全',
    verified: '已验证',
    unverified: '未验证',
    verify: '发送邮箱验证链接',
    sent: '验证链接已发出。',
  },
});

export default function ProfilePage({ profile }: { profile: Profile }): ReactNode {
  const words = useWords();
  const labels = useCredentialWords();
  const { documents } = useVocabulary();
  const { document, email, phone } = profile;
  const isPassenger = profile.role === 'passenger';
  return (
    <AccountPage>
      <Card
        title={profile.realName ?? profile.username}
        actions={isPassenger && <EditContact profile={profile} />}
      >
        <div className="divided">
          <Detail name={labels.username} value={profile.username} />
          {document && (
            <Detail
              name={documents[document.type]}
              value={document.number}
              isVerified={profile.documentVerified}
            />
          )}
          {phone && <Detail name={labels.phone} value={phone} />}
          {email && <Detail name={labels.email} value={email} isVerified={profile.emailVerified} />}
        </div>
        {email && !profile.emailVerified && (
          <ActionForm
            look="secondary"
            submit={words.verify}
            done={words.sent}
            act={() => call('requestEmailVerification', {})}
          />
        )}
      </Card>
      <Card title={words.security}>
        <div className="columns">
          <ChangePassword />
          {isPassenger && <DeleteAccount />}
        </div>
      </Card>
    </AccountPage>
  );
}

function Detail({
  name,
  value,
  isVerified,
}: {
  name: string;
  value: string;
  isVerified?: boolean;
}): ReactNode {
  const words = useWords();
  return (
    <p>
      <span className="spread">
        <small className="muted">{name}</small>
        {isVerified !== undefined && (
          <span className={`badge ${isVerified ? 'success' : ''}`}>
            {isVerified ? words.verified : words.unverified}
          </span>
        )}
      </span>
      {value}
    </p>
  );
}
