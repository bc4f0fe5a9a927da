import type { ReactNode } from 'react';
import type { Ticket } from '#contracts';
import { clockTime, useFormat } from '../../format/use-format.js';
import { useVocabulary } from '../../language/vocabulary.js';
import { useSeatText } from '../../tickets/seat-text.js';
import { StatusBadge } from '../../ui/status-badge.js';
import { useStaffWords } from '../staff-words.js';
import { Table, type Column } from './table.js';

interface TicketTableProps<Row> {
  label: string;
  tickets: Row[];
  empty?: string;
  actions?: (ticket: Row) => ReactNode;
}

export function TicketTable<Row extends Ticket>(props: TicketTableProps<Row>): ReactNode {
  const { label, tickets, empty, actions } = props;
  const words = useStaffWords();
  const vocabulary = useVocabulary();
  const format = useFormat();
  const seatText = useSeatText();
  const columns: Column<Row>[] = [
    {
      heading: vocabulary.passenger,
      cell: ({ passenger }) => (
        <>
          <strong>{passenger.realName}</strong>
          <small>
            {vocabulary.categories[passenger.category]} · {passenger.document.number}
          </small>
        </>
      ),
    },
    {
      heading: words.trip,
      cell: ({ trainNumber, from, to, departsAt }) => (
        <>
          {from.name} → {to.name}
          <small>
            {trainNumber} · {format.date(departsAt)} {clockTime(departsAt)}
          </small>
        </>
      ),
    },
    {
      heading: words.seat,
      cell: ({ seats, seatClass, fare }) => (
        <>
          {seats.map(seatText).join(' → ')}
          <small>
            {format.seatClass(seatClass)} · {format.money(fare)}
          </small>
        </>
      ),
    },
    { heading: words.status, cell: ({ status }) => <StatusBadge status={status} /> },
  ];
  if (actions) columns.push({ heading: words.actions, align: 'end', cell: actions });
  return (
    <Table label={label} rows={tickets} keyOf={({ id }) => id} columns={columns} empty={empty} />
  );
}
