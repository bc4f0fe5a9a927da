import type { ReactNode } from 'react';
import type { DeadLetter } from '#contracts';
import { call } from '../../api/client.js';
import { useAction, useApi } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { RefusalAlert } from '../../refusals/refusal-alert.js';
import { Alert } from '../../ui/alert.js';
import { Button } from '../../ui/button.js';
import { DialogButton } from '../../ui/dialog.js';
import { Card } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { Table, type Column } from '../parts/table.js';
import { useStaffWords } from '../staff-words.js';
import { useRecoveryWords } from './recovery-words.js';

export function DeadLetters(): ReactNode {
  const words = { ...useStaffWords(), ...useRecoveryWords() };
  const format = useFormat();
  const retry = useAction(({ service, id }: DeadLetter) =>
    call('retryDeadLetter', { params: { service, id } }),
  );
  const columns: Column<DeadLetter>[] = [
    {
      heading: words.event,
      cell: ({ topic, service, failedAt }) => (
        <>
          <strong>{topic}</strong>
          <small>
            {service} · {format.moment(failedAt)}
          </small>
        </>
      ),
    },
    { heading: words.reason, cell: ({ reason }) => <span lang="en">{reason}</span> },
    {
      heading: words.actions,
      align: 'end',
      cell: (letter) => (
        <div className="row">
          <DialogButton look="quiet" label={words.view} title={letter.topic}>
            {() => <code className="verbatim">{letter.message}</code>}
          </DialogButton>
          <Button
            look="quiet"
            isPending={retry.isPending && retry.variables.id === letter.id}
            onPress={() => retry.mutate(letter)}
          >
            {words.retry}
          </Button>
        </div>
      ),
    },
  ];
  return (
    <Card title={words.deadLetters}>
      <RefusalAlert error={retry.error} />
      {retry.isSuccess && <Alert tone="success" title={words.handled} />}
      <Loaded query={useApi('listAllDeadLetters', {})}>
        {({ deadLetters, unreachable }) => (
          <>
            {unreachable.length > 0 && (
              <Alert tone="warning" title={words.unreachable(unreachable.join(', '))} />
            )}
            <Table
              label={words.deadLetters}
              rows={deadLetters}
              keyOf={({ id }) => id}
              columns={columns}
              empty={words.noDeadLetters}
            />
          </>
        )}
      </Loaded>
    </Card>
  );
}
