import type { ChangeStatus, OrderStatus, TicketStatus } from '#contracts';

/** Each status, with those that may follow it. */
export type Transitions<Status extends string> = Record<Status, readonly Status[]>;

export const ORDER_TRANSITIONS: Transitions<OrderStatus> = {
  unpaid: ['paid', 'cancelled', 'expired'],
  paid: ['completed', 'refunded'],
  // A passenger who missed the train can still change, even after it has arrived.
  completed: ['paid', 'refunded'],
  cancelled: [],
  expired: [],
  refunded: [],
};

export const TICKET_TRANSITIONS: Transitions<TicketStatus> = {
  unpaid: ['paid', 'cancelled', 'expired'],
  paid: ['used', 'changed', 'refunded'],
  used: ['changed', 'refunded'],
  cancelled: [],
  expired: [],
  changed: [],
  refunded: [],
};

export const CHANGE_TRANSITIONS: Transitions<ChangeStatus> = {
  requested: ['unpaid', 'cancelled', 'expired'],
  unpaid: ['completed', 'cancelled', 'expired'],
  completed: [],
  cancelled: [],
  expired: [],
};

/** The only way a status is set. Callers refuse what users may not do, so a miss is a fault. */
export function move<Status extends string>(
  transitions: Transitions<Status>,
  subject: { id: string; status: Status },
  to: Status,
): void {
  if (!transitions[subject.status].includes(to)) {
    throw new Error(`${subject.id} cannot go from ${subject.status} to ${to}`);
  }
  subject.status = to;
}
