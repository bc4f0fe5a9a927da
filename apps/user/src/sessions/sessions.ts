import { Injectable } from '@nestjs/common';
import { DAY, HOUR, type Caller } from '#contracts';
import { AccessTokens, Background, Clock, Database, newId, rows, sql } from '#platform';
import type { Queries, Session } from '#platform';
import { pruneBefore } from '../pruning.js';

const LIFETIME_MS = DAY;
// Room for a gateway whose clock is behind ours.
const KEPT_AFTER_EXPIRY_MS = HOUR;
const EXPIRY = { table: sql`"user".sessions`, column: sql`expires_at` };

export interface OpenSession extends Session {
  accessToken: string;
}

@Injectable()
export class Sessions {
  constructor(
    private readonly tokens: AccessTokens,
    private readonly clock: Clock,
    database: Database,
    background: Background,
  ) {
    background.prune('expired sessions', () =>
      pruneBefore(database, EXPIRY, new Date(clock.now() - KEPT_AFTER_EXPIRY_MS)),
    );
  }

  /** The session must be stored before its token is given out, or it could never be revoked. */
  prepare(caller: Caller): OpenSession {
    const session = { ...caller, sessionId: newId(), expiresAt: this.clock.now() + LIFETIME_MS };
    return { ...session, accessToken: this.tokens.sign(session) };
  }

  async store(queries: Queries, sessions: Session[], clientId?: string): Promise<void> {
    const values = sessions.map(({ sessionId, accountId, expiresAt }) => ({
      id: sessionId,
      account: accountId,
      expiry: new Date(expiresAt),
    }));
    await queries.query(sql`
      INSERT INTO "user".sessions (id, account_id, expires_at, client_id)
      SELECT id, account, expiry, ${clientId ?? null}::uuid
      FROM ${rows(values, 'session (id uuid, account uuid, expiry timestamptz)')}`);
  }
}
