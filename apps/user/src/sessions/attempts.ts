import { Injectable } from '@nestjs/common';
import { Problem, SECOND } from '#contracts';
import { Background, Clock, Database, sha256, sql, type Queries } from '#platform';
import { pruneBefore } from '../pruning.js';

const EXPIRY = { table: sql`"user".attempts`, column: sql`counts_until` };

interface Limit {
  /** Whose attempts at what. Only a digest is stored. */
  key: string[];
  most: number;
  windowMs: number;
  refusal: string;
}

function keyOf(limit: Limit): string {
  return sha256(JSON.stringify(limit.key));
}

/** Limits over a sliding window, kept in the database so that they are exact across replicas. */
@Injectable()
export class Attempts {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    background: Background,
  ) {
    background.prune('old attempts', () => pruneBefore(database, EXPIRY, clock.date()));
  }

  /** Refuses if the limit has been reached. */
  async check(limit: Limit, queries: Queries = this.database): Promise<void> {
    const now = this.clock.now();
    const [blocking] = await queries.query<{ until: Date }>(sql`
      SELECT counts_until AS until FROM "user".attempts
      WHERE key = ${keyOf(limit)} AND counts_until > ${new Date(now)}
      ORDER BY counts_until DESC OFFSET ${limit.most - 1} LIMIT 1`);
    if (!blocking) return;
    const seconds = Math.ceil((blocking.until.getTime() - now) / SECOND);
    throw new Problem('rate_limited', limit.refusal, seconds);
  }

  /** Counts one attempt, or refuses it. */
  async count(limit: Limit): Promise<void> {
    const key = keyOf(limit);
    await this.database.transaction(async (transaction) => {
      await transaction.query(sql`SELECT pg_advisory_xact_lock(hashtextextended(${key}, 0))`);
      await this.check(limit, transaction);
      await transaction.query(sql`
        INSERT INTO "user".attempts (key, counts_until)
        VALUES (${key}, ${new Date(this.clock.now() + limit.windowMs)})`);
    });
  }
}
