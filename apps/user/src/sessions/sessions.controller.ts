import { Controller } from '@nestjs/common';
import { accountApi, isoInZone, Problem, userApi, type InputOf, type SignedIn } from '#contracts';
import { CurrentOperator, Database, Route, sha256, sql, type Transaction } from '#platform';
import { callersAccount, lockAccount, Account } from '../accounts/account.entity.js';
import { Logins } from '../accounts/logins.js';
import { Client } from '../staff/client.entity.js';
import { Passwords } from './passwords.js';
import { listRevocations, revokeSessions, type RevocationList } from './revocations.js';
import { Sessions, type OpenSession } from './sessions.js';

@Controller()
export class SessionsController {
  constructor(
    private readonly database: Database,
    private readonly operator: CurrentOperator,
    private readonly logins: Logins,
    private readonly passwords: Passwords,
    private readonly sessions: Sessions,
  ) {}

  @Route(accountApi.logIn)
  async logIn({ body, address }: InputOf<typeof accountApi.logIn>): Promise<SignedIn> {
    const { timeZone } = await this.operator.get();
    const login = await this.logins.find(body.login);
    const matches = await this.passwords.match(login, body.password, address);
    if (!matches || !login.account) throw new Problem('wrong_credentials');
    const { sessionId, expiresAt, ...session } = await this.open(login.account, body.clientKey);
    return { ...session, expiresAt: isoInZone(expiresAt, timeZone) };
  }

  @Route(accountApi.logOut)
  logOut({ caller }: InputOf<typeof accountApi.logOut>): Promise<void> {
    return revokeSessions(this.database, sql`id = ${caller.sessionId}`);
  }

  @Route(accountApi.changePassword)
  async changePassword(input: InputOf<typeof accountApi.changePassword>): Promise<void> {
    const { accountId, sessionId } = input.caller;
    const checked = await callersAccount(this.database, accountId);
    await this.passwords.confirm(checked, input.body.password, input.address);
    const passwordHash = await this.passwords.hash(input.body.newPassword);
    await this.database.transaction(async (transaction) => {
      const account = await lockAccount(transaction, accountId);
      if (account.passwordHash !== checked.passwordHash) throw new Problem('wrong_password');
      await transaction.manager.update(Account, accountId, { passwordHash });
      await revokeSessions(
        transaction,
        sql`account_id = ${accountId} AND id IS DISTINCT FROM ${sessionId}`,
      );
    });
  }

  @Route(userApi.listRevocations)
  listRevocations({ query }: InputOf<typeof userApi.listRevocations>): Promise<RevocationList> {
    return listRevocations(this.database, query.cursor);
  }

  /** Reads the account again under its lock, so that no login slips past a revocation. */
  private open(checked: Account, clientKey: string | undefined): Promise<OpenSession> {
    return this.database.transaction(async (transaction) => {
      const account = await lockAccount(transaction, checked.id);
      if (account.passwordHash !== checked.passwordHash) throw new Problem('wrong_credentials');
      if (account.disabled) throw new Problem('account_disabled');
      const client = clientKey === undefined ? undefined : await lockClient(transaction, clientKey);
      const { id: accountId, role } = account;
      const { channel } = role === 'passenger' ? (client ?? account) : account;
      const session = this.sessions.prepare({ accountId, role, channel });
      await this.sessions.store(transaction, [session], client?.id);
      return session;
    });
  }
}

async function lockClient({ manager }: Transaction, key: string): Promise<Client> {
  const client = await manager.findOne(Client, {
    where: { keyHash: sha256(key), revoked: false },
    lock: { mode: 'pessimistic_read' },
  });
  if (!client) throw new Problem('unknown_client');
  return client;
}
