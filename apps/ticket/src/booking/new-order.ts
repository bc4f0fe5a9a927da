import { isoInZone, MINUTE, seatsBooked, sumOf, type Booking, type Order } from '#contracts';
import { pinJson, rows, sql } from '#platform';
import { itemAt } from '#timetable';
import type { Draft, Write } from '../writer/draft.js';
import { holdTicket, type Allocation } from './seating.js';

interface NewOrder extends Omit<Booking, 'order' | 'fingerprints'> {
  id: string;
  allocations: Allocation[];
  idempotency?: { key: string; digest: string };
  /** Whether it must be the account's only unpaid order. */
  sole: boolean;
}

interface BookingRow {
  id: string;
  accountId: string;
  key?: string;
  digest?: string;
  sole: true | null;
  message: Buffer;
}

const insertBookings: Write<BookingRow> = (bookings) => [
  sql`
    INSERT INTO ticket.bookings (id, account_id, idempotency_key, request_digest, sole, booking)
    SELECT * FROM ${rows(bookings, 'booking (id uuid, "accountId" uuid, key text, digest text, sole boolean, message utf8)')}`,
];

/** Holds the seats, stores the booking and tells the order service, all in the draft. */
export function placeOrder(draft: Draft, placed: NewOrder): Order {
  const { id, accountId, channel, allocations, idempotency, prepayment } = placed;
  for (const allocation of allocations) holdTicket(draft, id, allocation);

  const { rules, settings } = draft.catalog;
  const { from } = itemAt(allocations, 0).offer;
  const expiresAt = Math.min(draft.now + rules.selling.paymentMinutes * MINUTE, from.departsAt);
  const wishes = allocations.flatMap(({ wishMet }) => wishMet ?? []);
  const tickets = allocations.map(({ ticket }) =>
    prepayment ? { ...ticket, status: 'paid' as const } : ticket,
  );
  const order = pinJson<Order>({
    id,
    status: prepayment ? 'paid' : 'unpaid',
    createdAt: isoInZone(draft.now, from.timeZone),
    expiresAt: isoInZone(expiresAt, from.timeZone),
    total: sumOf(tickets, ({ fare }) => fare),
    currency: settings.currency,
    wishMet: wishes.length > 0 ? wishes.every(Boolean) : null,
    tickets,
  });

  const fingerprints = allocations.map(({ rider }) => rider.traveller.fingerprint);
  const event = draft.emit(seatsBooked, { accountId, channel, order, fingerprints, prepayment });
  draft.write(insertBookings, {
    id,
    accountId,
    key: idempotency?.key,
    digest: idempotency?.digest,
    sole: placed.sole || null,
    message: event.message,
  });
  return order;
}
