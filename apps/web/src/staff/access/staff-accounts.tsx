import { useState, type ReactNode } from 'react';
import type { StaffAccount, StaffLogin } from '#contracts';
import { useSession } from '../../account/session.js';
import { call } from '../../api/client.js';
import { useApi } from '../../api/queries.js';
import { Confirm } from '../../ui/confirm.js';
import { DialogButton } from '../../ui/dialog.js';
import { Card } from '../../ui/page.js';
import { Pager, usePage } from '../../ui/pager.js';
import { Loaded } from '../../ui/states.js';
import { Table, type Column } from '../parts/table.js';
import { useStaffWords } from '../staff-words.js';
import { useAccessWords } from './access-words.js';
import { Secret } from './secret.js';
import { EditStaffForm, NewStaffForm } from './staff-forms.js';

export function StaffAccounts(): ReactNode {
  const words = { ...useStaffWords(), ...useAccessWords() };
  const ownId = useSession().data?.id;
  const [login, setLogin] = useState<StaffLogin>();
  const actions = (account: StaffAccount): ReactNode =>
    // Either would end this very session.
    account.id !== ownId && (
      <div className="row">
        <DialogButton look="quiet" label={words.edit} title={account.username}>
          {(close) => <EditStaffForm account={account} onDone={close} />}
        </DialogButton>
        <Confirm
          look="quiet"
          label={words.reset}
          question={words.resetQuestion(account.username)}
          act={() => call('resetStaff', { params: { id: account.id } })}
          onDone={setLogin}
          isHarmless
          consequence={words.resetEffect}
        />
      </div>
    );
  const columns: Column<StaffAccount>[] = [
    { heading: words.username, cell: ({ username }) => <strong>{username}</strong> },
    { heading: words.role, cell: ({ role }) => words.roles[role] },
    { heading: words.channel, cell: ({ channel }) => words.channels[channel] },
    {
      heading: words.status,
      cell: ({ disabled }) => (
        <span className={disabled ? 'badge' : 'badge success'}>
          {disabled ? words.disabled : words.active}
        </span>
      ),
    },
    { heading: words.actions, align: 'end', cell: actions },
  ];
  const add = (
    <DialogButton look="primary" label={words.addStaff} title={words.addStaff}>
      {(close) => (
        <NewStaffForm
          onDone={(made) => {
            setLogin(made);
            close();
          }}
        />
      )}
    </DialogButton>
  );
  return (
    <Card title={words.staff} actions={add}>
      {login && (
        <Secret
          key={login.password}
          title={words.passwordOf(login.username)}
          text={login.password}
        />
      )}
      <Loaded query={useApi('listStaff', { query: { page: usePage() } })}>
        {(page) => (
          <>
            <Table label={words.staff} rows={page.staff} keyOf={({ id }) => id} columns={columns} />
            <Pager of={page} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
