import { Luggage } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Order } from '#contracts';
import { useApi } from '../api/queries.js';
import { useFormat } from '../format/use-format.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { TripLine } from '../trains/trip-line.js';
import { ButtonLink } from '../ui/button.js';
import { PagedList } from '../ui/paged-list.js';
import { usePage } from '../ui/pager.js';
import { Phrases } from '../ui/phrases.js';
import { Empty } from '../ui/states.js';
import { StatusBadge } from '../ui/status-badge.js';
import { TripsPage } from './trips-page.js';
import './orders.css';

const useWords = defineWords({
  en: { title: 'No trips yet', text: 'What you book appears here, with its tickets.' },
  zh: { title: '还没有订单', text: '预订后，订单和车票会显示在这里。' },
});

export default function OrdersPage(): ReactNode {
  const words = useWords();
  const { findTrains } = useVocabulary();
  return (
    <TripsPage>
      <PagedList
        query={useApi('listOrders', { query: { page: usePage() } })}
        empty={
          <Empty icon={Luggage} {...words}>
            <ButtonLink look="primary" href="/">
              {findTrains}
            </ButtonLink>
          </Empty>
        }
      >
        {(list) => list.orders.map((order) => <OrderSummary key={order.id} order={order} />)}
      </PagedList>
    </TripsPage>
  );
}

function OrderSummary({ order }: { order: Order }): ReactNode {
  const format = useFormat();
  const tickets = order.tickets.filter(({ status }) => status !== 'changed');
  const trips = new Map(tickets.map((ticket) => [ticket.runId + ticket.departsAt, ticket]));
  const names = new Set(tickets.map(({ passenger }) => passenger.realName));
  return (
    <Link href={`/orders/${order.id}`} className="card stack order-summary">
      <div className="spread">
        <h2>{format.date(tickets[0]?.departsAt ?? order.createdAt)}</h2>
        <StatusBadge status={order.status} />
      </div>
      {[...trips].map(([key, ticket]) => (
        <TripLine key={key} trip={ticket} />
      ))}
      <p className="spread price-line">
        <span className="muted">
          <Phrases of={[...names]} />
        </span>
        <b>{format.money(order.total, order.currency)}</b>
      </p>
    </Link>
  );
}
