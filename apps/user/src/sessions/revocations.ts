import type { OutputOf, userApi } from '#contracts';
import { sql, type Queries, type Sql } from '#platform';

export type RevocationList = OutputOf<typeof userApi.listRevocations>;

/**
 * Ends the sessions that meet a condition. The counter's row stays locked until the commit, so
 * revocations commit in the order of their numbers and a cursor cannot pass one that is late.
 */
export async function revokeSessions(queries: Queries, condition: Sql): Promise<void> {
  await queries.query(sql`
    WITH next AS (
      UPDATE "user".counters SET value = value + 1 WHERE name = 'revocations' RETURNING value
    )
    UPDATE "user".sessions SET revocation = next.value FROM next
    WHERE revocation IS NULL AND ${condition}`);
}

export async function listRevocations(queries: Queries, cursor = '0'): Promise<RevocationList> {
  const [counter] = await queries.query<{ value: string }>(
    sql`SELECT value FROM "user".counters WHERE name = 'revocations'`,
  );
  const latest = counter?.value ?? '0';
  if (cursor === latest) return { cursor, revoked: [] };
  // A cursor from the future was given out before a backup was restored.
  const after = Number(cursor) < Number(latest) ? Number(cursor) : 0;
  const sessions = await queries.query<{ id: string; until: Date }>(
    sql`SELECT id, expires_at AS until FROM "user".sessions WHERE revocation > ${after}`,
  );
  const revoked = sessions.map(({ id, until }) => ({ sessionId: id, until: until.getTime() }));
  return { cursor: latest, revoked };
}
