import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import type { Order } from '#contracts';
import { call } from '../api/client.js';
import { useApi } from '../api/queries.js';
import { defineWords } from '../language/words.js';
import { PaymentDue, UNPAID_REFRESH_MS } from '../payment/payment-due.js';
import { PaymentHistory } from '../payment/payment-history.js';
import { KeepTickets } from '../tickets/keep-tickets.js';
import { TicketCard } from '../tickets/ticket-card.js';
import { Confirm } from '../ui/confirm.js';
import { Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { ChangeDialog } from './change-dialog.js';
import { PendingChange } from './pending-change.js';
import { RefundDialog } from './refund-dialog.js';
import { useOperator } from '../shell/operator.js';
import './orders.css';

const useWords = defineWords({
  en: {
    titles: {
      unpaid: 'Your seats are held',
      paid: 'You’re ready to travel',
      cancelled: 'This order is cancelled',
      expired: 'This order wasn’t paid in time',
      completed: 'This trip is complete',
      refunded: 'This order is refunded',
    },
    changeDue: 'Pay to complete your change',
    number: 'Order',
    due: 'To pay',
    cancel: 'Cancel the order',
    consequence: (limit: number) =>
      `There is no fee, and the seats go back on sale. After ${limit} cancelled or unpaid orders in a day, you can’t book until the next.`,
  },
  zh: {
    titles: {
      unpaid: '座位已保留，请支付',
      paid: '出票成功，旅途愉快',
      cancelled: '订单已取消',
      expired: '订单超时未支付',
      completed: '行程已结束',
      refunded: '订单已退票',
    },
    changeDue: '支付差价后完成改签',
    number: '订单',
    due: '应付金额',
    cancel: '取消订单',
    consequence: (limit) =>
      `取消不收手续费，座位将重新发售。一天内取消或未支付的订单达到 ${limit} 个后，当天不能再订票。`,
  },
});

function awaitsPayment(order?: Order): boolean {
  return order?.tickets.some(({ status }) => status === 'unpaid') ?? false;
}

export default function OrderPage(): ReactNode {
  const words = useWords();
  const { id } = useParams<{ id: string }>();
  const query = useApi(
    'getOrder',
    { params: { id } },
    { refetchInterval: ({ state }) => awaitsPayment(state.data) && UNPAID_REFRESH_MS },
  );
  const titleOf = (order: Order): string =>
    order.status === 'paid' && awaitsPayment(order) ? words.changeDue : words.titles[order.status];
  return (
    <Page
      title={query.data ? titleOf(query.data) : words.number}
      lead={<small>{`${words.number} ${id}`}</small>}
      width="medium"
    >
      <Loaded query={query}>{(order) => <OrderDetails order={order} />}</Loaded>
    </Page>
  );
}

function OrderDetails({ order }: { order: Order }): ReactNode {
  const words = useWords();
  const { maxCancellationsPerDay } = useOperator().rules.selling;
  const valid = order.tickets.filter(({ status }) => status === 'paid');
  const others = order.tickets.filter(({ status }) => status !== 'paid');
  return (
    <>
      {order.status === 'unpaid' && (
        <PaymentDue title={words.due} payWith="payOrder" bill={order} amount={order.total}>
          <Confirm
            label={words.cancel}
            consequence={words.consequence(maxCancellationsPerDay)}
            act={() => call('cancelOrder', { params: { id: order.id } })}
          />
        </PaymentDue>
      )}
      {valid.length > 0 && (
        <>
          <PendingChange orderId={order.id} />
          <div className="order-actions screen-only">
            <KeepTickets tickets={valid} />
            <ChangeDialog orderId={order.id} tickets={valid} />
            <RefundDialog orderId={order.id} tickets={valid} />
          </div>
        </>
      )}
      {[...valid, ...others].map((ticket) => (
        <TicketCard key={ticket.id} ticket={ticket} currency={order.currency} />
      ))}
      {order.status !== 'unpaid' && <PaymentHistory orderId={order.id} />}
    </>
  );
}
