import { Injectable } from '@nestjs/common';
import { DAY, HOUR, Problem } from '#contracts';
import {
  Background,
  Clock,
  Database,
  sha256,
  sql,
  type Queries,
  type Transaction,
} from '#platform';
import { lockAccount, type Account } from '../accounts/account.entity.js';
import { pruneBefore } from '../pruning.js';
import { newSecret } from '../secrets.js';

/** Also the path of the page that the link opens. */
export type LinkPurpose = 'verify-email' | 'reset-password';

const LIFETIMES_MS: Record<LinkPurpose, number> = { 'verify-email': DAY, 'reset-password': HOUR };
const EXPIRY = { table: sql`"user".links`, column: sql`expires_at` };

interface Link {
  accountId: string;
  state: string;
}

/** A link dies when what it depends on changes: the address, and for a reset the password too. */
function stateOf({ email, passwordHash }: Account, purpose: LinkPurpose): string {
  return sha256(JSON.stringify(purpose === 'reset-password' ? [email, passwordHash] : [email]));
}

/** The tokens of emailed links. Each works once, and only its digest is stored. */
@Injectable()
export class Links {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    background: Background,
  ) {
    background.prune('expired links', () => pruneBefore(database, EXPIRY, clock.date()));
  }

  async issue(account: Account, purpose: LinkPurpose): Promise<string> {
    const token = newSecret();
    const expiresAt = new Date(this.clock.now() + LIFETIMES_MS[purpose]);
    await this.database.query(sql`
      INSERT INTO "user".links (token_hash, account_id, purpose, account_state, expires_at)
      VALUES (${sha256(token)}, ${account.id}, ${purpose}, ${stateOf(account, purpose)}, ${expiresAt})`);
    return token;
  }

  /** Refuses a token that is unknown or has expired, without using it up. */
  async check(
    token: string,
    purpose: LinkPurpose,
    queries: Queries = this.database,
  ): Promise<Link> {
    const [link] = await queries.query<Link>(sql`
      SELECT account_id AS "accountId", account_state AS state FROM "user".links
      WHERE token_hash = ${sha256(token)} AND purpose = ${purpose}
        AND expires_at > ${this.clock.date()}`);
    if (!link) throw new Problem('invalid_link');
    return link;
  }

  /** Uses a token up, and answers with the id of its account, which is now locked. */
  async redeem(transaction: Transaction, token: string, purpose: LinkPurpose): Promise<string> {
    const { accountId, state } = await this.check(token, purpose, transaction);
    const account = await lockAccount(transaction, accountId);
    const used = await transaction.query(
      sql`DELETE FROM "user".links WHERE token_hash = ${sha256(token)} RETURNING purpose`,
    );
    if (used.length === 0 || stateOf(account, purpose) !== state) throw new Problem('invalid_link');
    return accountId;
  }
}
