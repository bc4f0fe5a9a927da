import { joinSql, rawSql, rows, sql, type Sql } from '#platform';
import type { Draft, Hold } from './draft.js';

/**
 * A draft as one statement. It is atomic without a transaction, so a writer that stalls holds no
 * locks in the database, and it takes one round trip however large the batch.
 */
export function draftStatement(draft: Draft, insertEvents: Sql): Sql {
  const statements = [
    ...(draft.changedRuns.size > 0 ? [upsertRuns(draft)] : []),
    ...(draft.releasedHolds.length > 0 ? [deleteHolds(draft.releasedHolds)] : []),
    ...(draft.newHolds.length > 0 ? [insertHolds(draft.newHolds)] : []),
    ...[...draft.writes].flatMap(([write, ofKind]) => write(ofKind as never[])),
    insertEvents,
  ];
  const clauses = statements.map((each, index) => sql`${rawSql(`write_${index}`)} AS (${each})`);
  // Selecting from the pools writes them first, so a stale draft fails before it does more.
  return sql`WITH written AS (${upsertPools(draft)}), ${joinSql(clauses)} SELECT count(*) FROM written`;
}

function upsertPools(draft: Draft): Sql {
  // In one order everywhere, so that two writers cannot deadlock.
  const pools = [...draft.changedPools]
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([, key]) => {
      const { version, seats } = draft.stock(key.runId).pool(key.seatClass);
      return { ...key, version, bitmap: Buffer.from(seats.toBytes()).toString('base64') };
    });
  return sql`
    INSERT INTO ticket.pools (run_id, seat_class, version, bitmap, written_at, catalog_version)
    SELECT "runId", "seatClass", version, decode(bitmap, 'base64'), ${draft.now}, ${draft.catalog.version}
    FROM ${rows(pools, 'pool ("runId" text, "seatClass" text, version int, bitmap text)')}
    ON CONFLICT (run_id, seat_class) DO UPDATE SET
      version = excluded.version, bitmap = excluded.bitmap, written_at = excluded.written_at,
      catalog_version = excluded.catalog_version, written_in = excluded.written_in
    RETURNING id, run_id AS "runId", seat_class AS "seatClass"`;
}

function upsertRuns(draft: Draft): Sql {
  const runs = [...draft.changedRuns].sort().map((id) => {
    const { state, endsAt } = draft.stock(id);
    return { id, ...state, endsAt: new Date(endsAt) };
  });
  return sql`
    INSERT INTO ticket.runs (id, version, status, ends_at, run, formation)
    SELECT * FROM ${rows(runs, 'run (id text, version int, status text, "endsAt" timestamptz, run json, formation json)')}
    ON CONFLICT (id) DO UPDATE SET
      version = excluded.version, status = excluded.status, ends_at = excluded.ends_at, run = excluded.run`;
}

function holdRows(holds: Hold[]): Sql {
  const columns =
    '"runId" text, "seatClass" text, seat int, "from" int, "to" int, "ownerId" uuid, "ticketId" uuid';
  return sql`${rows(holds, `hold (${columns})`)} JOIN written USING ("runId", "seatClass")`;
}

function insertHolds(holds: Hold[]): Sql {
  return sql`
    INSERT INTO ticket.holds (pool_id, seat, legs, owner_id, ticket_id)
    SELECT written.id, seat, int4range("from", "to"), "ownerId", "ticketId" FROM ${holdRows(holds)}`;
}

function deleteHolds(holds: Hold[]): Sql {
  return sql`
    DELETE FROM ticket.holds USING ${holdRows(holds)}
    WHERE owner_id = "ownerId"
      AND pool_id = written.id AND holds.seat = hold.seat AND lower(legs) = "from"`;
}
