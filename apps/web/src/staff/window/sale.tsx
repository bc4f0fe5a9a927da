import { useState, type ReactNode } from 'react';
import type { Order } from '#contracts';
import { useApi } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { UNPAID_REFRESH_MS } from '../../payment/payment-due.js';
import { Alert } from '../../ui/alert.js';
import { Button, ButtonLink } from '../../ui/button.js';
import { Loaded } from '../../ui/states.js';
import { TicketTable } from '../parts/ticket-table.js';
import { useStaffWords } from '../staff-words.js';
import { CashStep } from './cash-step.js';
import { changeFrom } from './typed-cash.js';
import { useWindowWords } from './window-words.js';

/** Follows the order itself, so the clerk learns its fate even if a payment's answer is lost. */
export function Sale({ orderId, onNext }: { orderId: string; onNext: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const query = useApi(
    'getOrder',
    { params: { id: orderId } },
    { refetchInterval: ({ state }) => state.data?.status === 'unpaid' && UNPAID_REFRESH_MS },
  );
  return (
    <Loaded query={query}>
      {(order) =>
        order.status === 'unpaid' ? (
          <CashStep order={order} typed={typed} onType={setTyped} onCancelled={onNext} />
        ) : (
          <Outcome order={order} change={changeFrom(typed, order) ?? 0} onNext={onNext} />
        )
      }
    </Loaded>
  );
}

interface OutcomeProps {
  order: Order;
  change: number;
  onNext: () => void;
}

function Outcome({ order, change, onNext }: OutcomeProps): ReactNode {
  const words = { ...useStaffWords(), ...useWindowWords() };
  const format = useFormat();
  const isSold = order.status !== 'cancelled' && order.status !== 'expired';
  return (
    <div className="card stack">
      {isSold ? (
        <Alert tone="success" title={words.sold}>
          {change > 0 && words.giveChange(format.money(change, order.currency))}
        </Alert>
      ) : (
        <Alert tone="danger" title={words.notSold}>
          {words.returnCash}
        </Alert>
      )}
      <TicketTable label={words.order} tickets={order.tickets} />
      <div className="row wrap">
        {/* An Enter meant for the cash must not dismiss the warning. */}
        <Button look="primary" autoFocus={isSold} onPress={onNext}>
          {words.next}
        </Button>
        {isSold && <ButtonLink href={`~/orders/${order.id}`}>{words.print}</ButtonLink>}
      </div>
    </div>
  );
}
