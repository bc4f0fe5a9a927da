import { Controller } from '@nestjs/common';
import { accountApi, HOUR, type InputOf, type OutputOf, type Profile } from '#contracts';
import { CurrentOperator, Database, newId, Route } from '#platform';
import { refuseDuplicate } from '../duplicates.js';
import { Mailer } from '../email/mailer.js';
import { PassengerChecks } from '../passengers/passenger-checks.js';
import { presentPassenger, SavedPassenger } from '../passengers/passenger.entity.js';
import { Attempts } from '../sessions/attempts.js';
import { Passwords } from '../sessions/passwords.js';
import { Account, callersAccount, lockAccount } from './account.entity.js';
import { checkPhone } from './phone.js';

type Api = typeof accountApi;

// Each can send an email to a stranger, or find out that they have an account.
const CONTACT_CHANGES_AN_HOUR = 10;

@Controller()
export class AccountsController {
  constructor(
    private readonly database: Database,
    private readonly operator: CurrentOperator,
    private readonly attempts: Attempts,
    private readonly passwords: Passwords,
    private readonly checks: PassengerChecks,
    private readonly mailer: Mailer,
  ) {}

  @Route(accountApi.register)
  async register({ body, address }: InputOf<Api['register']>): Promise<Profile> {
    const operator = await this.operator.get();
    const owner = this.checks.check({ ...body, category: body.category ?? 'adult' }, operator);
    await this.attempts.count({
      key: ['registration', address],
      most: operator.rules.rateLimits.registrationsPerHour,
      windowMs: HOUR,
      refusal: 'Too many registrations from this address; try again later',
    });
    const accountId = newId();
    const passwordHash = await this.passwords.hash(body.password);
    await this.database
      .transaction(async (transaction) => {
        const { manager } = transaction;
        await manager.insert(Account, {
          id: accountId,
          username: body.username,
          email: body.email,
          phone: owner.phone,
          passwordHash,
          role: 'passenger',
          channel: 'web',
          language: body.language ?? (operator.phoneRegion === 'CN' ? 'zh' : 'en'),
        });
        await manager.insert(SavedPassenger, { id: newId(), accountId, isOwner: true, ...owner });
        await this.mailer.queueLink(transaction, body.email, 'verify-email');
      })
      .catch(refuseDuplicate);
    return this.profileOf(accountId);
  }

  @Route(accountApi.checkUsername)
  async checkUsername({
    query: { username },
  }: InputOf<Api['checkUsername']>): Promise<OutputOf<Api['checkUsername']>> {
    return { available: !(await this.database.manager.existsBy(Account, { username })) };
  }

  @Route(accountApi.getProfile)
  profile({ caller }: InputOf<Api['getProfile']>): Promise<Profile> {
    return this.profileOf(caller.accountId);
  }

  @Route(accountApi.editProfile)
  async edit({ body, caller, address }: InputOf<Api['editProfile']>): Promise<Profile> {
    const { accountId } = caller;
    const { password, ...edits } = body;
    if (edits.phone) edits.phone = checkPhone(edits.phone, (await this.operator.get()).phoneRegion);
    await this.passwords.confirm(await callersAccount(this.database, accountId), password, address);
    if (edits.email ?? edits.phone) {
      await this.attempts.count({
        key: ['new contact', accountId],
        most: CONTACT_CHANGES_AN_HOUR,
        windowMs: HOUR,
        refusal: 'Too many changes of phone or email address; try again later',
      });
    }
    await this.database
      .transaction(async (transaction) => {
        const account = await lockAccount(transaction, accountId);
        const newEmail = edits.email === account.email ? undefined : edits.email;
        const emailVerified = account.emailVerified && !newEmail;
        await transaction.manager.update(Account, accountId, { ...edits, emailVerified });
        if (newEmail) await this.mailer.queueLink(transaction, newEmail, 'verify-email');
      })
      .catch(refuseDuplicate);
    return this.profileOf(accountId);
  }

  private async profileOf(id: string): Promise<Profile> {
    const account = await callersAccount(this.database, id);
    const where = { accountId: id, isOwner: true };
    const owner = await this.database.manager.findOneBy(SavedPassenger, where);
    const { username, role, phone, email, emailVerified, language } = account;
    return {
      ...{ id, username, role, phone, email, emailVerified, language },
      realName: owner?.realName ?? null,
      document: owner && presentPassenger(owner).document,
      documentVerified: owner?.verified ?? false,
    };
  }
}
