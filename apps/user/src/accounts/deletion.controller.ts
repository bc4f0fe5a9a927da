import { setTimeout as sleep } from 'node:timers/promises';
import { Controller } from '@nestjs/common';
import { accountApi, bookingApi, MINUTE, Problem, SECOND, type InputOf } from '#contracts';
import { Clock, Database, Route, ServiceClient, sql } from '#platform';
import { Passwords } from '../sessions/passwords.js';
import { revokeSessions } from '../sessions/revocations.js';
import { Account, callersAccount } from './account.entity.js';

// A freeze ends by itself, so a crash part-way leaves a working account.
const FREEZE_MS = MINUTE;
// Time for a booking that found its passengers just before the freeze to be stored: it may
// wait three seconds for a lock.
const SETTLE_MS = 4 * SECOND;

interface Freeze {
  id: string;
  frozenUntil: Date;
}

@Controller()
export class DeletionController {
  constructor(
    private readonly database: Database,
    private readonly services: ServiceClient,
    private readonly passwords: Passwords,
    private readonly clock: Clock,
  ) {}

  @Route(accountApi.deleteAccount)
  async delete({ body, caller, address }: InputOf<typeof accountApi.deleteAccount>): Promise<void> {
    const { manager } = this.database;
    const id = caller.accountId;
    await this.passwords.confirm(await callersAccount(this.database, id), body.password, address);

    const freeze = { id, frozenUntil: new Date(this.clock.now() + FREEZE_MS) };
    await manager.update(Account, id, freeze);
    try {
      await sleep(SETTLE_MS);
      const { count } = await this.services.call(bookingApi.countLiveTickets, { params: { id } });
      if (count > 0) {
        throw new Problem('live_tickets', `Use, cancel or refund your tickets first (${count})`);
      }
      await this.erase(freeze);
    } finally {
      await manager.update(Account, freeze, { frozenUntil: null });
    }
  }

  /** Only under the freeze that the count was taken under. All that is personal goes by cascade. */
  private erase(freeze: Freeze): Promise<void> {
    return this.database.transaction(async (transaction) => {
      const held = this.clock.date() < freeze.frozenUntil;
      if (!held || !(await transaction.manager.delete(Account, freeze)).affected) {
        throw new Problem('unavailable', 'The deletion was interrupted; try again');
      }
      await revokeSessions(transaction, sql`account_id = ${freeze.id}`);
    });
  }
}
