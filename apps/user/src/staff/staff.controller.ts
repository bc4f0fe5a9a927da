import { Controller } from '@nestjs/common';
import { Not } from 'typeorm';
import { pageWindow, Problem, staffApi, userApi } from '#contracts';
import type { InputOf, NewStaff, OutputOf, StaffAccount, StaffLogin } from '#contracts';
import { Database, newId, Route, sql } from '#platform';
import { Account } from '../accounts/account.entity.js';
import { refuseDuplicate } from '../duplicates.js';
import { newSecret } from '../secrets.js';
import { Passwords } from '../sessions/passwords.js';
import { revokeSessions } from '../sessions/revocations.js';
import { defaultChannel } from './default-channel.js';

type Which = { id: string } | { username: string };

const IS_STAFF = { role: Not('passenger' as const) };

function present({ id, username, role, channel, disabled }: Account): StaffAccount {
  return { id, username, role, channel, disabled };
}

@Controller()
export class StaffController {
  constructor(
    private readonly database: Database,
    private readonly passwords: Passwords,
  ) {}

  @Route(staffApi.createStaff)
  async create({ body }: { body: NewStaff }): Promise<StaffLogin> {
    const channel = body.channel ?? defaultChannel(body.role);
    const account = { id: newId(), ...body, channel, disabled: false };
    const password = newSecret();
    const passwordHash = await this.passwords.hash(password);
    await this.database.manager
      .insert(Account, { ...account, passwordHash })
      .catch(refuseDuplicate);
    return { ...account, password };
  }

  @Route(userApi.addStaff)
  createByCommand(input: InputOf<typeof userApi.addStaff>): Promise<StaffLogin> {
    return this.create(input);
  }

  @Route(staffApi.listStaff)
  async list({
    query,
  }: InputOf<typeof staffApi.listStaff>): Promise<OutputOf<typeof staffApi.listStaff>> {
    const [accounts, total] = await this.database.manager.findAndCount(Account, {
      where: IS_STAFF,
      order: { username: 'ASC' },
      ...pageWindow(query),
    });
    return { staff: accounts.map(present), ...query, total };
  }

  @Route(staffApi.editStaff)
  edit({ params, body, caller }: InputOf<typeof staffApi.editStaff>): Promise<StaffAccount> {
    if (body.disabled && params.id === caller.accountId) {
      throw new Problem('own_account', 'You cannot disable yourself');
    }
    return this.change(params, body);
  }

  @Route(staffApi.resetStaff)
  async reset({ params }: { params: Which }): Promise<StaffLogin> {
    const password = newSecret();
    const passwordHash = await this.passwords.hash(password);
    return { ...(await this.change(params, { passwordHash, disabled: false })), password };
  }

  @Route(userApi.recoverStaff)
  resetByCommand(input: InputOf<typeof userApi.recoverStaff>): Promise<StaffLogin> {
    return this.reset({ ...input, params: input.body });
  }

  /** Tokens carry what was true at login, so any change ends the account's sessions. */
  private change(which: Which, changes: Partial<Account>): Promise<StaffAccount> {
    return this.database.transaction(async (transaction) => {
      const account = await transaction.manager.findOne(Account, {
        where: { ...which, ...IS_STAFF },
        lock: { mode: 'for_no_key_update' },
      });
      if (!account) throw new Problem('not_found', 'There is no such staff account');
      await transaction.manager.save(Object.assign(account, changes));
      await revokeSessions(transaction, sql`account_id = ${account.id}`);
      return present(account);
    });
  }
}
