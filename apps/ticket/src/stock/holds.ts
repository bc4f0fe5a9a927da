import { sql } from '#platform';
import type { Hold } from '../writer/draft.js';
import type { Lookup } from './facts.js';

const SELECT_HOLDS = sql`
  SELECT run_id AS "runId", seat_class AS "seatClass", seat, lower(legs) AS "from",
    upper(legs) AS "to", owner_id AS "ownerId", ticket_id AS "ticketId"
  FROM ticket.holds JOIN ticket.pools ON pools.id = pool_id`;

export const holdsOfOwner: Lookup<{ id: string }, Hold> = {
  columns: 'id uuid',
  query: sql`${SELECT_HOLDS} WHERE owner_id = key.id`,
};

export const holdsOnRun: Lookup<{ id: string }, Hold> = {
  columns: 'id text',
  query: sql`${SELECT_HOLDS} WHERE run_id = key.id`,
};
