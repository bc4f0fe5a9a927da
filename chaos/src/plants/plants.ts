import type { Patch } from './patch.js';

export interface Plant {
  patch?: Patch;
  /** Run on the stack's database once it has started. */
  sql?: string;
  /** The faults under which the bug does its harm. */
  faults: string;
}

/** Bugs that the checker must catch. They are put in from outside: the product has no switch. */
export const PLANTS = {
  'seat-guards': {
    sql: `
      ALTER TABLE ticket.holds DROP CONSTRAINT one_sale_of_a_seat;
      ALTER TABLE ticket.claims DROP CONSTRAINT one_trip_at_a_time;
      DROP TRIGGER fence ON ticket.pools`,
    faults: 'redis-down,stall-lock-holder,redis-down',
  },
  deduplication: {
    patch: {
      file: 'apps/pay/refunds/refund-book.js',
      from: 'SELECT id, "paymentId"',
      to: 'SELECT gen_random_uuid() AS id, "paymentId"',
    },
    sql: 'ALTER TABLE pay.payments DROP CONSTRAINT refunds_within_payment',
    faults: 'replayed-events',
  },
  'late-refund': {
    patch: {
      file: 'apps/order/payments/receive-payment.js',
      from: "sendBack(draft, payment, 'unwanted-payment');",
      to: '',
    },
    faults: 'late-callbacks',
  },
} satisfies Record<string, Plant>;

export type PlantName = keyof typeof PLANTS;
