import { sql, type Queries, type Sql } from '#platform';

const PAGE_SIZE = 1000;

/**
 * Deletes a page of the rows whose indexed `column` is before `cutOff`, and answers whether more may
 * be waiting. Pages keep a backlog from holding up logins, and their order keeps them on the index.
 */
export async function pruneBefore(
  queries: Queries,
  { table, column }: { table: Sql; column: Sql },
  cutOff: Date,
): Promise<boolean> {
  const pruned = await queries.query(sql`
    DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM ${table} WHERE ${column} < ${cutOff}
      ORDER BY ${column} LIMIT ${PAGE_SIZE} FOR UPDATE SKIP LOCKED))
    RETURNING true`);
  return pruned.length === PAGE_SIZE;
}
