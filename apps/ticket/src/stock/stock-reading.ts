import { LRUCache } from 'lru-cache';
import type { Formation } from '#contracts';
import { Pool } from '#inventory';
import { sql } from '#platform';
import type { Facts, Lookup } from './facts.js';
import { RunStock, type PoolState, type RunState } from './run-stock.js';

type RunRow = Omit<RunState, 'formation'> & { formation: string };
type PoolRow = Omit<PoolState, 'seats'> & { seatClass: string; bitmap: string };

const changedRun: Lookup<{ id: string; version: number }, RunRow> = {
  columns: 'id text, version int',
  query: sql`
    SELECT version, status, run, formation::text FROM ticket.runs
    WHERE id = key.id AND version <> key.version`,
};

const changedPools: Lookup<{ id: string; versions: Record<string, number> }, PoolRow> = {
  columns: 'id text, versions jsonb',
  query: sql`
    SELECT seat_class AS "seatClass", version, encode(bitmap, 'base64') AS bitmap,
      written_at AS "writtenAt", catalog_version AS "catalogVersion"
    FROM ticket.pools
    WHERE run_id = key.id AND version IS DISTINCT FROM (key.versions ->> seat_class)::int`,
};

// Layouts are built once for each formation object, and many runs share a formation.
const formations = new LRUCache<string, Formation>({
  max: 1000,
  memoMethod: (text) => JSON.parse(text) as Formation,
});

/** Asks only for what differs from the version in hand. */
export function askForStock(facts: Facts, id: string, known: RunStock | undefined): void {
  const versions: Record<string, number> = {};
  for (const [seatClass, { version }] of known?.pools ?? []) versions[seatClass] = version;
  facts.ask(changedRun, { id, version: known?.state.version ?? 0 });
  facts.ask(changedPools, { id, versions });
}

/** The run exactly as the facts' snapshot has it. `known` must be what was given when asking. */
export function stockFound(
  facts: Facts,
  id: string,
  known: RunStock | undefined,
): RunStock | undefined {
  const [row] = facts.found(changedRun, id);
  let stock = row
    ? new RunStock({ ...row, formation: formations.memo(row.formation) }, known?.pools)
    : known;
  if (!stock) return undefined;
  for (const { seatClass, bitmap, ...state } of facts.found(changedPools, id)) {
    const bytes = Buffer.from(bitmap, 'base64');
    const seats = Pool.fromBytes(stock.layout(seatClass), stock.run.stops.length - 1, bytes);
    stock = stock.withPool(seatClass, { ...state, seats });
  }
  return stock;
}
