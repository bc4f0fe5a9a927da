import { Ticket } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../api/queries.js';
import { defineWords } from '../language/words.js';
import { TripsPage } from '../orders/trips-page.js';
import { PagedList } from '../ui/paged-list.js';
import { usePage } from '../ui/pager.js';
import { Empty } from '../ui/states.js';
import { TicketCard } from './ticket-card.js';

const useWords = defineWords({
  en: {
    title: 'No tickets in your name',
    text: 'Those that others buy for you appear too, once a station window has checked your document.',
  },
  zh: { title: '暂无本人车票', text: '在车站窗口核验证件后，他人为您购买的车票也会显示在这里。' },
});

export default function OwnTicketsPage(): ReactNode {
  const words = useWords();
  return (
    <TripsPage>
      <PagedList
        query={useApi('listOwnTickets', { query: { page: usePage(), pageSize: 5 } })}
        empty={<Empty icon={Ticket} {...words} />}
      >
        {(list) => list.tickets.map((ticket) => <TicketCard key={ticket.id} ticket={ticket} />)}
      </PagedList>
    </TripsPage>
  );
}
