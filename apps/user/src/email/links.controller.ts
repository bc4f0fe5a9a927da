import { Controller } from '@nestjs/common';
import { accountApi, HOUR, Problem, type InputOf } from '#contracts';
import { Database, Route, sql } from '#platform';
import { Account, callersAccount } from '../accounts/account.entity.js';
import { Attempts } from '../sessions/attempts.js';
import { Passwords } from '../sessions/passwords.js';
import { revokeSessions } from '../sessions/revocations.js';
import { Links, type LinkPurpose } from './links.js';
import { Mailer } from './mailer.js';

type Api = typeof accountApi;

const LINKS_AN_HOUR = 5;

/** Address verification and password reset, both by an emailed link. */
@Controller()
export class LinksController {
  constructor(
    private readonly database: Database,
    private readonly attempts: Attempts,
    private readonly passwords: Passwords,
    private readonly links: Links,
    private readonly mailer: Mailer,
  ) {}

  @Route(accountApi.requestEmailVerification)
  async requestVerification({ caller }: InputOf<Api['requestEmailVerification']>): Promise<void> {
    const { email } = await callersAccount(this.database, caller.accountId);
    if (!email) throw new Problem('invalid_request', 'Add an email address first');
    await this.request(email, 'verify-email');
  }

  @Route(accountApi.verifyEmail)
  verify({ body }: InputOf<Api['verifyEmail']>): Promise<void> {
    return this.database.transaction(async (transaction) => {
      const accountId = await this.links.redeem(transaction, body.token, 'verify-email');
      await transaction.manager.update(Account, accountId, { emailVerified: true });
    });
  }

  @Route(accountApi.requestPasswordReset)
  requestReset({ body }: InputOf<Api['requestPasswordReset']>): Promise<void> {
    return this.request(body.email, 'reset-password');
  }

  @Route(accountApi.resetPassword)
  async reset({ body }: InputOf<Api['resetPassword']>): Promise<void> {
    // First, so that a made-up token costs no hash.
    await this.links.check(body.token, 'reset-password');
    const passwordHash = await this.passwords.hash(body.newPassword);
    await this.database.transaction(async (transaction) => {
      const accountId = await this.links.redeem(transaction, body.token, 'reset-password');
      await transaction.manager.update(Account, accountId, { passwordHash, emailVerified: true });
      await revokeSessions(transaction, sql`account_id = ${accountId}`);
    });
  }

  /** The limit counts unknown addresses too, so it reveals no account either. */
  private async request(email: string, purpose: LinkPurpose): Promise<void> {
    if (!this.mailer.isSetUp) throw new Problem('email_not_set_up');
    await this.attempts.count({
      key: [purpose, email],
      most: LINKS_AN_HOUR,
      windowMs: HOUR,
      refusal: 'Too many links were asked for; use one of them, or try again later',
    });
    await this.mailer.queueLink(this.database, email, purpose);
  }
}
