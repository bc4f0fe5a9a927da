import { sql, type Sql } from '#platform';

/** Stands for the account of the provider, or the till, that holds the money. */
const HOLDER = Symbol('holder');

const ACCOUNTS = {
  sale: { debit: HOLDER, credit: 'sales' },
  fee: { debit: 'sales', credit: 'fees' },
  'returned-fee': { debit: 'fees', credit: 'sales' },
  refund: { debit: 'refunds', credit: 'refunds-due' },
  payout: { debit: 'refunds-due', credit: HOLDER },
  'failed-payout': { debit: HOLDER, credit: 'refunds-due' },
} as const;

function account(name: string | typeof HOLDER): Sql {
  return name === HOLDER
    ? sql`coalesce('till:' || clerk_id, 'provider:' || provider)`
    : sql`${name}::text`;
}

/**
 * Enters a movement for each row of `source`, as a `WITH` clause of the change that it records.
 * The source's columns are payment_id, refund_id, amount, currency, provider and clerk_id.
 */
export function enterInLedger(kind: keyof typeof ACCOUNTS, at: Date, source: Sql): Sql {
  const { debit, credit } = ACCOUNTS[kind];
  return sql`
    INSERT INTO pay.ledger
      (at, kind, debit, credit, amount, currency, payment_id, refund_id, clerk_id)
    SELECT ${at}, ${kind}, ${account(debit)}, ${account(credit)},
      amount, currency, payment_id, refund_id, clerk_id
    FROM (${source}) AS moved (payment_id, refund_id, amount, currency, provider, clerk_id)`;
}
