import pg from 'pg';
import type { ServiceName } from '#contracts';
import type { Installation } from '../load/installation.js';

export const DAYS_OF_HISTORY = 30;

export interface History {
  movements: number;
  accounts: number;
  actions: number;
}

/** The id of a kind's row `n`. They lie below every real id. */
function idOf(kind: number): string {
  return `('00000000-000${kind}-7000-8000-' || lpad(to_hex(n), 12, '0'))::uuid`;
}

/** Each payment went back whole, so the audit wants no order for it. That is three movements. */
function money({ movements }: History): string {
  const payments = Math.ceil(movements / 3);
  const [payment, refund] = [idOf(1), idOf(2)];
  const series = `generate_series(1, ${payments}) n, LATERAL (
    SELECT now() - interval '${DAYS_OF_HISTORY} days' * (1 - n::float8 / ${payments}) AS at) paid`;
  return `
    INSERT INTO pay.payments (id, purpose, subject_id, order_id, account_id, payer_id, amount,
      returned, currency, description, provider, status, created_at, expires_at, paid_at, next_check_at)
    SELECT id, 'order', id, id, id, id, 5000, 5000, 'CNY', 'Test payment', 'sandbox', 'received',
      at, at, at, at
    FROM (SELECT ${payment} AS id, at FROM ${series}) payment;
    INSERT INTO pay.refunds (id, payment_id, amount, fee, reason, provider, created_at, paid_at)
    SELECT ${refund}, ${payment}, 5000, 0, 'unwanted-payment', 'sandbox', at, at FROM ${series};
    INSERT INTO pay.ledger (at, kind, debit, credit, amount, currency, payment_id, refund_id)
    SELECT created_at, kind, debit, credit, amount, 'CNY', payment_id,
      CASE WHEN kind <> 'sale' THEN id END
    FROM pay.refunds, (VALUES
      ('sale', 'provider:sandbox', 'sales'),
      ('refund', 'refunds', 'refunds-due'),
      ('payout', 'refunds-due', 'provider:sandbox')) AS movement (kind, debit, credit)
    WHERE id < '00000001-0000-0000-0000-000000000000' ORDER BY id;
    VACUUM ANALYZE pay.payments, pay.refunds, pay.ledger`;
}

/** The accounts have all entered the draw. The log repeats its first entry. */
function people({ accounts, actions }: History, drawId: string): string {
  return `
    INSERT INTO "user".accounts (id, username, role, channel)
    SELECT ${idOf(3)}, 'idle-' || n, 'passenger', 'web' FROM generate_series(1, ${accounts}) n;
    INSERT INTO "user".draw_entries (draw_id, account_id, number)
    SELECT '${drawId}', ${idOf(3)}, n % 10 FROM generate_series(1, ${accounts}) n;
    INSERT INTO "user".staff_actions (id, account_id, action)
    SELECT ${idOf(4)}, account_id, action
    FROM (SELECT * FROM "user".staff_actions ORDER BY id LIMIT 1) model, generate_series(1, ${actions}) n;
    VACUUM ANALYZE "user".accounts, "user".draw_entries, "user".staff_actions`;
}

/** Stores by SQL what would take an hour through the API. */
export async function storeHistory(
  installation: Installation,
  history: History,
  drawId: string,
): Promise<void> {
  await runAs(installation, 'pay', money(history));
  await runAs(installation, 'user', people(history, drawId));
}

async function runAs(
  installation: Installation,
  service: ServiceName,
  script: string,
): Promise<void> {
  const client = new pg.Client(installation.databaseUrl(service));
  await client.connect();
  try {
    // One at a time, as VACUUM must be. PostgreSQL would have done that to rows so old.
    for (const statement of script.split(';')) await client.query(statement);
  } finally {
    await client.end();
  }
}
