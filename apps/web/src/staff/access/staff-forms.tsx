import { useState, type ReactNode } from 'react';
import type { SalesChannel, StaffAccount, StaffLogin, StaffRole } from '#contracts';
import { call } from '../../api/client.js';
import { useVocabulary } from '../../language/vocabulary.js';
import { ActionForm, type Typed } from '../../ui/action-form.js';
import { Choice, Field, Select } from '../../ui/fields.js';
import { useStaffWords } from '../staff-words.js';
import { useAccessWords } from './access-words.js';

export function NewStaffForm({ onDone }: { onDone: (login: StaffLogin) => void }): ReactNode {
  const words = { ...useStaffWords(), ...useAccessWords() };
  const { passenger, ...staffRoles } = words.roles;
  const create = (typed: Typed): Promise<StaffLogin> =>
    call('createStaff', {
      body: {
        username: typed('username'),
        role: typed('role') as StaffRole,
        channel: (typed('channel') || undefined) as SalesChannel | undefined,
      },
    });
  return (
    <ActionForm submit={words.addStaff} act={create} onDone={onDone}>
      <Field name="username" label={words.username} autoComplete="off" />
      <Select name="role" label={words.role} options={Object.entries(staffRoles)} />
      <Select
        name="channel"
        label={words.channel}
        options={[['', words.channelOfRole], ...Object.entries(words.channels)]}
      />
    </ActionForm>
  );
}

interface EditStaffFormProps {
  account: StaffAccount;
  onDone: () => void;
}

export function EditStaffForm({ account, onDone }: EditStaffFormProps): ReactNode {
  const words = { ...useVocabulary(), ...useStaffWords(), ...useAccessWords() };
  const [mayWork, setMayWork] = useState(!account.disabled);
  const edit = (typed: Typed): Promise<StaffAccount> =>
    call('editStaff', {
      params: { id: account.id },
      body: { disabled: !mayWork, channel: typed('channel') as SalesChannel },
    });
  return (
    <ActionForm submit={words.save} act={edit} onDone={onDone}>
      <Select
        name="channel"
        label={words.channel}
        defaultValue={account.channel}
        options={Object.entries(words.channels)}
      />
      <Choice checked={mayWork} onChange={setMayWork}>
        {words.mayWork}
      </Choice>
      <p className="muted">{words.sessionsEnd}</p>
    </ActionForm>
  );
}
