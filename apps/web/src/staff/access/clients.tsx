import { useState, type ReactNode } from 'react';
import type { ClientApplication, SalesChannel } from '#contracts';
import { call, type Output } from '../../api/client.js';
import { useApi } from '../../api/queries.js';
import { ActionForm } from '../../ui/action-form.js';
import { Confirm } from '../../ui/confirm.js';
import { DialogButton } from '../../ui/dialog.js';
import { Field, Select } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { Table } from '../parts/table.js';
import { useStaffWords } from '../staff-words.js';
import { useAccessWords } from './access-words.js';
import { Secret } from './secret.js';

export function Clients(): ReactNode {
  const words = { ...useStaffWords(), ...useAccessWords() };
  const [made, setMade] = useState<Output<'registerClient'>>();
  const register = (
    <DialogButton label={words.addClient} title={words.addClient}>
      {(close) => (
        <ActionForm
          submit={words.addClient}
          act={(typed) =>
            call('registerClient', {
              body: { name: typed('name'), channel: typed('channel') as SalesChannel },
            })
          }
          onDone={(client) => {
            setMade(client);
            close();
          }}
        >
          <Field name="name" label={words.name} autoComplete="off" />
          <Select
            name="channel"
            label={words.channel}
            defaultValue="mobile"
            options={Object.entries(words.channels)}
          />
        </ActionForm>
      )}
    </DialogButton>
  );
  const revoke = ({ id, name, revoked }: ClientApplication): ReactNode =>
    revoked ? (
      <span className="badge">{words.revoked}</span>
    ) : (
      <Confirm
        look="quiet"
        label={words.revoke}
        question={words.revokeQuestion(name)}
        act={() => call('revokeClient', { params: { id } })}
        consequence={words.revokeEffect}
      />
    );
  return (
    <Card title={words.clients} actions={register}>
      {made && <Secret key={made.id} title={words.keyOf(made.name)} text={made.key} />}
      <Loaded query={useApi('listClients', {})}>
        {({ clients }) => (
          <Table
            label={words.clients}
            rows={clients}
            keyOf={({ id }) => id}
            empty={words.noClients}
            columns={[
              { heading: words.name, cell: ({ name }) => <strong>{name}</strong> },
              { heading: words.channel, cell: ({ channel }) => words.channels[channel] },
              { heading: words.actions, align: 'end', cell: revoke },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
