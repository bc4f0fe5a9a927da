import type { ReactNode } from 'react';
import type { Payment, PaymentRefund, Role } from '#contracts';
import { call } from '../../api/client.js';
import { useApi } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { useVocabulary } from '../../language/vocabulary.js';
import { ButtonLink } from '../../ui/button.js';
import { Confirm } from '../../ui/confirm.js';
import { Card, Page } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { StatusBadge } from '../../ui/status-badge.js';
import { useMoneyWords } from '../money/money-words.js';
import { Table, type Column } from '../parts/table.js';
import { TicketTable } from '../parts/ticket-table.js';
import { useStaffWords } from '../staff-words.js';
import { useOrderWords } from './order-words.js';

/** An order with its money. Refunds and changes are made on the page that its buyer sees. */
export function StaffOrderPage({ id, role }: { id: string; role: Role }): ReactNode {
  const words = { ...useStaffWords(), ...useOrderWords() };
  return (
    <Page
      title={words.order}
      lead={id}
      actions={
        <ButtonLink look="primary" href={`~/orders/${encodeURIComponent(id)}`}>
          {words.manage}
        </ButtonLink>
      }
    >
      <Loaded query={useApi('getOrder', { params: { id } })}>
        {(order) => (
          <>
            <Card title={words.tickets} actions={<StatusBadge status={order.status} />}>
              <TicketTable label={words.tickets} tickets={order.tickets} />
            </Card>
            <Money orderId={id} hasTill={role !== 'operator'} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Money({ orderId, hasTill }: { orderId: string; hasTill: boolean }): ReactNode {
  const words = { ...useVocabulary(), ...useStaffWords(), ...useOrderWords() };
  const { refundReasons } = useMoneyWords();
  const format = useFormat();
  const shared: Column<Payment | PaymentRefund>[] = [
    { heading: words.time, cell: ({ createdAt }) => format.moment(createdAt) },
    { heading: words.amount, cell: ({ amount, currency }) => format.money(amount, currency) },
    { heading: words.way, cell: ({ provider }) => words.providers[provider] },
  ];
  const refundState = ({ id, status, provider, amount, currency }: PaymentRefund): ReactNode =>
    hasTill && status === 'pending' && provider === 'cash' ? (
      <Confirm
        look="primary"
        label={words.payOut}
        question={words.payOutQuestion(format.money(amount, currency))}
        act={() => call('payOutRefund', { params: { id } })}
        isHarmless
        consequence={words.payOutEffect}
      />
    ) : (
      words.refundStatuses[status]
    );
  return (
    <Loaded query={useApi('listPayments', { params: { id: orderId } }, { refetchInterval: 5000 })}>
      {({ payments, refunds }) => (
        <>
          <Card title={words.payments}>
            <Table<Payment>
              label={words.payments}
              rows={payments}
              empty={words.noPayments}
              columns={[
                ...shared,
                {
                  heading: words.status,
                  align: 'end',
                  cell: ({ status }) => words.paymentStatuses[status],
                },
              ]}
            />
          </Card>
          {refunds.length > 0 && (
            <Card title={words.refunds}>
              <Table<PaymentRefund>
                label={words.refunds}
                rows={refunds}
                keyOf={({ id }) => id}
                columns={[
                  ...shared,
                  { heading: words.fee, cell: ({ fee, currency }) => format.money(fee, currency) },
                  { heading: words.reason, cell: ({ reason }) => refundReasons[reason] },
                  { heading: words.status, align: 'end', cell: refundState },
                ]}
              />
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}
