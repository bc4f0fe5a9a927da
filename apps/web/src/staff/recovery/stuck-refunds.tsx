import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { PendingRefund } from '#contracts';
import { call } from '../../api/client.js';
import { useAction, useApi } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { useVocabulary } from '../../language/vocabulary.js';
import { RefusalAlert } from '../../refusals/refusal-alert.js';
import { Alert } from '../../ui/alert.js';
import { Button } from '../../ui/button.js';
import { Card } from '../../ui/page.js';
import { Pager, usePage } from '../../ui/pager.js';
import { Loaded } from '../../ui/states.js';
import { useMoneyWords } from '../money/money-words.js';
import { Table, type Column } from '../parts/table.js';
import { useStaffWords } from '../staff-words.js';
import { useRecoveryWords } from './recovery-words.js';

export function StuckRefunds(): ReactNode {
  const words = { ...useVocabulary(), ...useStaffWords(), ...useRecoveryWords() };
  const { refundReasons } = useMoneyWords();
  const format = useFormat();
  const retry = useAction((id: string) => call('retryRefund', { params: { id } }));
  const columns: Column<PendingRefund>[] = [
    {
      heading: words.amount,
      cell: ({ amount, currency, provider }) => (
        <>
          <strong>{format.money(amount, currency)}</strong>
          <small>{words.providers[provider]}</small>
        </>
      ),
    },
    {
      heading: words.reason,
      cell: ({ reason, orderId, createdAt }) => (
        <>
          <Link href={`/orders/${orderId}`}>{refundReasons[reason]}</Link>
          <small>{format.moment(createdAt)}</small>
        </>
      ),
    },
    {
      heading: words.lastError,
      cell: ({ provider, lastError, attempts, nextAttemptAt }) =>
        provider === 'cash' ? (
          words.awaitsCollection
        ) : (
          <>
            <span lang="en">{lastError}</span>
            <small>
              {words.attempts(attempts)}
              {nextAttemptAt && ` · ${words.next(format.moment(nextAttemptAt))}`}
            </small>
          </>
        ),
    },
    {
      heading: words.actions,
      align: 'end',
      cell: ({ id, provider }) =>
        provider !== 'cash' && (
          <Button
            look="quiet"
            isPending={retry.isPending && retry.variables === id}
            onPress={() => retry.mutate(id)}
          >
            {words.retry}
          </Button>
        ),
    },
  ];
  return (
    <Card title={words.refunds}>
      <RefusalAlert error={retry.error} />
      {retry.data?.status === 'paid' && <Alert tone="success" title={words.refundPaid} />}
      {retry.data?.status === 'pending' && <Alert tone="warning" title={words.refundFailed} />}
      <Loaded query={useApi('listPendingRefunds', { query: { page: usePage() } })}>
        {(page) => (
          <>
            <Table
              label={words.refunds}
              rows={page.refunds}
              keyOf={({ id }) => id}
              columns={columns}
              empty={words.noRefunds}
            />
            <Pager of={page} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
