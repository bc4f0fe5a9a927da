import { joinSql, rows, sql, type Database, type Sql } from '#platform';

/** A kind of stored fact, found by key. */
export interface Lookup<Key extends { id: string }, Row> {
  /** The key's columns, `id` among them, as in `id uuid, since timestamptz`. */
  readonly columns: string;
  /** Selects the rows for one `key`. */
  readonly query: Sql;
  /** Never set: it carries the types. */
  readonly types?: [Key, Row];
}

type AnyLookup = Lookup<{ id: string }, unknown>;

/** Collects what a batch needs to know, and reads it all in one query, from one snapshot. */
export class Facts {
  private readonly wanted = new Map<AnyLookup, { id: string }[]>();
  private readonly known = new Map<AnyLookup, Map<string, unknown[]>>();

  constructor(private readonly database: Database) {}

  /** Asking again for a key changes nothing. */
  ask<Key extends { id: string }>(lookup: Lookup<Key, unknown>, key: Key): void {
    let known = this.known.get(lookup);
    if (!known) this.known.set(lookup, (known = new Map<string, unknown[]>()));
    if (known.has(key.id)) return;
    known.set(key.id, []);
    const keys = this.wanted.get(lookup);
    if (keys) keys.push(key);
    else this.wanted.set(lookup, [key]);
  }

  async read(): Promise<void> {
    const wanted = [...this.wanted];
    this.wanted.clear();
    if (wanted.length === 0) return;
    const [result] = await this.database.query<{ found: ([string, unknown][] | null)[] }>(
      sql`SELECT json_build_array(${joinSql(wanted.map(([lookup, keys]) => select(lookup, keys)))}) AS found`,
      { urgent: true },
    );
    wanted.forEach(([lookup], index) => {
      for (const [id, row] of result?.found[index] ?? []) this.found(lookup, id).push(row);
    });
  }

  /** A command changes this list to match what it writes, so that later ones in its batch see it. */
  found<Row>(lookup: Lookup<{ id: string }, Row>, id: string): Row[] {
    const found = this.known.get(lookup)?.get(id);
    if (!found) throw new Error(`Nobody asked for ${id}`);
    return found as Row[];
  }
}

function select({ columns, query }: AnyLookup, keys: object[]): Sql {
  // OFFSET 0 keeps this an index probe for each key, whatever the statistics say.
  return sql`(
    SELECT json_agg(json_build_array(key.id::text, match))
    FROM ${rows(keys, `key (${columns})`)}, LATERAL (${query} OFFSET 0) match)`;
}
