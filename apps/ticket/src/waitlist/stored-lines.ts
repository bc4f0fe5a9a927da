import { rawSql, sql, type Sql } from '#platform';
import type { Facts, Lookup } from '../stock/facts.js';
import { poolName, type PoolKey } from '../stock/run-stock.js';
import type { Place } from './entry.js';

const REQUESTS_PER_READ = 25;
const STRANDED_PER_READ = 200;

/** What some in a line are waiting for. There is room for all of them alike, or for none. */
export type WantedTrip = Pick<Place, 'runId' | 'seatClass' | 'from' | 'to' | 'channel'>;
export type Opening = WantedTrip & { room: number };
export type Turn = Pick<Place, 'paidAt' | 'requestId'>;

const POOL_COLUMNS = 'id text, "runId" text, "seatClass" text';
const IN_POOL = sql`run_id = key."runId" AND seat_class = key."seatClass"`;

/** PostgreSQL's DISTINCT reads every row. This steps through the index from one value to the next. */
function distinct(columnList: string, condition: Sql): Sql {
  const columns = rawSql(columnList);
  const previous = rawSql(columnList.replace(/\w+/g, 'previous.$&'));
  const places = sql`SELECT ${columns} FROM ticket.waitlist_places WHERE ${condition}`;
  return sql`(
    WITH RECURSIVE found AS (
      (${places} ORDER BY ${columns} LIMIT 1)
      UNION ALL
      SELECT following.* FROM found previous, LATERAL (
        ${places} AND (${columns}) > (${previous}) ORDER BY ${columns} LIMIT 1) following)
    SELECT * FROM found) found`;
}

export const POOLS_WITH_A_LINE = sql`
  SELECT run_id AS "runId", seat_class AS "seatClass" FROM ${distinct('run_id, seat_class', sql`true`)}`;

const tripsWanted: Lookup<PoolKey & { id: string }, WantedTrip> = {
  columns: POOL_COLUMNS,
  query: sql`
    SELECT key."runId", key."seatClass", channel, from_code AS "from", to_code AS "to"
    FROM ${distinct('channel, from_code, to_code', IN_POOL)}`,
};

const someInLine: Lookup<PoolKey & { id: string }, Pick<Place, 'requestId'>> = {
  columns: POOL_COLUMNS,
  query: sql`
    SELECT request_id AS "requestId" FROM ticket.waitlist_places WHERE ${IN_POOL}
    ORDER BY channel, from_code, to_code LIMIT ${rawSql(String(STRANDED_PER_READ))}`,
};

/** Written out for the planner. The ties are one request's places in several lines. */
const PAGE = rawSql(`FETCH FIRST ${REQUESTS_PER_READ} ROWS WITH TIES`);

const nextThatFit: Lookup<Turn & { id: string; now: number; openings: Opening[] }, Place> = {
  columns: 'id text, "paidAt" bigint, "requestId" uuid, now bigint, openings json',
  query: sql`SELECT * FROM (
    SELECT "runId", "seatClass", "from", "to", channel, place.*
    FROM json_to_recordset(key.openings)
      AS opening ("runId" text, "seatClass" text, "from" text, "to" text, channel text, room int),
      LATERAL (
        SELECT paid_at AS "paidAt", request_id AS "requestId", party_size AS "partySize", deadline
        FROM ticket.waitlist_places
        WHERE (run_id, seat_class, channel, from_code, to_code)
            = (opening."runId", opening."seatClass", opening.channel, "from", "to")
          AND (paid_at, request_id) > (key."paidAt", key."requestId")
          AND party_size <= room AND deadline > key.now
        ORDER BY paid_at, request_id ${PAGE}) place
    ORDER BY place."paidAt", place."requestId" ${PAGE}) page`,
};

async function readOfPools<Row>(
  facts: Facts,
  lookup: Lookup<PoolKey & { id: string }, Row>,
  pools: PoolKey[],
): Promise<Row[]> {
  for (const { runId, seatClass } of pools)
    facts.ask(lookup, { id: poolName({ runId, seatClass }), runId, seatClass });
  await facts.read();
  return pools.flatMap((pool) => facts.found(lookup, poolName(pool)));
}

export function readWantedTrips(facts: Facts, pools: PoolKey[]): Promise<WantedTrip[]> {
  return readOfPools(facts, tripsWanted, pools);
}

/** As many of each line as one write should deal with. */
export function readSomeInLine(facts: Facts, pools: PoolKey[]): Promise<{ requestId: string }[]> {
  return readOfPools(facts, someInLine, pools);
}

export function inOrderOfPayment(one: Turn, other: Turn): number {
  if (one.requestId === other.requestId) return 0;
  return one.paidAt - other.paidAt || (one.requestId < other.requestId ? -1 : 1);
}

/** The next places after a turn that the openings have room for. With `last`, more may follow it. */
export async function readNextThatFit(
  facts: Facts,
  openings: Opening[],
  { paidAt, requestId }: Turn,
  now: number,
): Promise<{ places: Place[]; last?: Turn }> {
  if (openings.length === 0) return { places: [] };
  facts.ask(nextThatFit, { id: requestId, paidAt, requestId, now, openings });
  await facts.read();
  const places = facts.found(nextThatFit, requestId).sort(inOrderOfPayment);
  return { places, last: places.length < REQUESTS_PER_READ ? undefined : places.at(-1) };
}
