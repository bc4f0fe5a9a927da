import { Problem } from '#contracts';
import { sql, type Queries } from '#platform';

/** A change of ticket, or a waitlist's prepayment, would set one currency against the other. */
export async function requireNothingLive(
  queries: Queries,
  currency: string,
  now: number,
): Promise<void> {
  const live = await queries.query(sql`
    SELECT FROM ticket.claims WHERE upper(travel) > ${now}
    UNION ALL SELECT FROM ticket.waitlist_requests WHERE due_at IS NOT NULL
    LIMIT 1`);
  if (live.length === 0) return;
  throw new Problem(
    'invalid_timetable',
    `The currency can't change from ${currency} while tickets or waitlist requests are live. ` +
      'Wait until their trains have arrived, or start a new installation.',
  );
}

/** Marks every pool with the newest catalog, so that no sale priced by an older one can be stored. */
export async function fenceOffOlderCatalogs(transaction: Queries, now: number): Promise<void> {
  await transaction.query(sql`
    UPDATE ticket.pools SET
      version = version + 1, catalog_version = (SELECT version FROM ticket.catalog), written_in = DEFAULT
    WHERE run_id IN (SELECT id FROM ticket.runs WHERE ends_at > ${new Date(now)})`);
}
