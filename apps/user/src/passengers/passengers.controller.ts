import { Controller } from '@nestjs/common';
import { ILike } from 'typeorm';
import {
  pageWindow,
  passengerApi,
  Problem,
  type InputOf,
  type OutputOf,
  type Passenger,
} from '#contracts';
import { CurrentOperator, Database, newId, Route, type Queries, type Transaction } from '#platform';
import { lockAccount } from '../accounts/account.entity.js';
import { refuseDuplicate } from '../duplicates.js';
import { PassengerChecks } from './passenger-checks.js';
import { presentPassenger, SavedPassenger } from './passenger.entity.js';

type Api = typeof passengerApi;

@Controller()
export class PassengersController {
  constructor(
    private readonly database: Database,
    private readonly operator: CurrentOperator,
    private readonly checks: PassengerChecks,
  ) {}

  @Route(passengerApi.listPassengers)
  async list(input: InputOf<Api['listPassengers']>): Promise<OutputOf<Api['listPassengers']>> {
    const { q = '', ...paging } = input.query;
    const realName = ILike(`%${q.replace(/[\\%_]/g, '\\$&')}%`);
    const [saved, total] = await this.database.manager.findAndCount(SavedPassenger, {
      where: { accountId: input.caller.accountId, realName },
      order: { isOwner: 'DESC', id: 'ASC' },
      ...pageWindow(paging),
    });
    return { passengers: saved.map(presentPassenger), ...paging, total };
  }

  @Route(passengerApi.addPassenger)
  async add({ body, caller }: InputOf<Api['addPassenger']>): Promise<Passenger> {
    const { accountId } = caller;
    const operator = await this.operator.get();
    const columns = this.checks.check(body, operator);
    return this.save(accountId, async ({ manager }) => {
      const { fingerprint } = columns;
      const known = await manager.findOneBy(SavedPassenger, { accountId, fingerprint });
      if (known && known.realName !== columns.realName && caller.role === 'passenger') {
        throw new Problem('passenger_exists', `That document is saved as ${known.realName}`);
      }
      if (!known && caller.role === 'passenger') {
        const most = operator.rules.selling.maxSavedPassengers;
        if ((await manager.countBy(SavedPassenger, { accountId })) >= most) {
          throw new Problem('too_many_passengers', `An account can save ${most}; remove one first`);
        }
      }
      const fresh = { id: newId(), accountId, isOwner: false, verified: false };
      return Object.assign(known ?? manager.create(SavedPassenger, fresh), columns);
    });
  }

  @Route(passengerApi.editPassenger)
  async edit({ params, body, caller }: InputOf<Api['editPassenger']>): Promise<Passenger> {
    const operator = await this.operator.get();
    return this.save(caller.accountId, async (transaction) => {
      const saved = await findOwn(transaction, caller.accountId, params.id);
      const columns = this.checks.checkEdit(saved, body, operator);
      const same = columns.fingerprint === saved.fingerprint && columns.realName === saved.realName;
      return Object.assign(saved, columns, { verified: saved.verified && same });
    });
  }

  @Route(passengerApi.removePassenger)
  remove({ params, caller }: InputOf<Api['removePassenger']>): Promise<void> {
    return this.database.transaction(async (transaction) => {
      const { id, isOwner } = await findOwn(transaction, caller.accountId, params.id);
      if (isOwner) throw new Problem('own_account', "The account's owner cannot be removed");
      await transaction.manager.delete(SavedPassenger, id);
    });
  }

  private save(
    accountId: string,
    decide: (transaction: Transaction) => Promise<SavedPassenger>,
  ): Promise<Passenger> {
    return this.database.transaction(async (transaction) => {
      await lockAccount(transaction, accountId);
      const passenger = await decide(transaction);
      await transaction.manager.upsert(SavedPassenger, passenger, ['id']).catch(refuseDuplicate);
      return presentPassenger(passenger);
    });
  }
}

async function findOwn(
  { manager }: Queries,
  accountId: string,
  id: string,
): Promise<SavedPassenger> {
  const lock = { mode: 'pessimistic_write' } as const;
  const saved = await manager.findOne(SavedPassenger, { where: { id, accountId }, lock });
  if (!saved) throw new Problem('not_found', 'There is no such passenger');
  return saved;
}
