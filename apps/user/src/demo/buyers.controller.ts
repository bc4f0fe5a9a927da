import { Controller } from '@nestjs/common';
import { Problem, userApi, type InputOf, type OutputOf } from '#contracts';
import { Clock, Database, newId, Route, Settings, sql } from '#platform';
import { PassengerChecks } from '../passengers/passenger-checks.js';
import { Sessions } from '../sessions/sessions.js';
import { fictitiousDocument, insertPassengers, reserveSerials } from './fictitious-people.js';
import type { FictitiousPassenger } from './fictitious-people.js';

type Seeded = OutputOf<typeof userApi.seedBuyers>;

const AGE = 30;
// Small enough that other requests are not kept waiting.
const BUYERS_AT_ONCE = 1000;

@Controller()
export class BuyersController {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly clock: Clock,
    private readonly checks: PassengerChecks,
    private readonly sessions: Sessions,
  ) {}

  @Route(userApi.seedBuyers)
  async seed({ body }: InputOf<typeof userApi.seedBuyers>): Promise<Seeded> {
    if (!this.settings.demo) throw new Problem('forbidden', 'Only a demo can seed buyers');
    const seeded: Seeded = [];
    while (seeded.length < body.count) {
      const count = Math.min(BUYERS_AT_ONCE, body.count - seeded.length);
      seeded.push(...(await this.seedSome(count, body.passengersEach)));
    }
    return seeded;
  }

  private async seedSome(count: number, partySize: number): Promise<Seeded> {
    const firstSerial = await reserveSerials(this.database, count * partySize);
    const buyers = Array.from({ length: count }, (_, index) => {
      const accountId = newId();
      const party = this.partyOf(accountId, firstSerial + index * partySize, partySize);
      return { party, ...this.sessions.prepare({ accountId, role: 'passenger', channel: 'web' }) };
    });
    await this.database.transaction(async (transaction) => {
      await transaction.query(sql`
        INSERT INTO "user".accounts (id, username, role, channel)
        SELECT id, 'buyer-' || id, 'passenger', 'web'
        FROM unnest(${buyers.map(({ accountId }) => accountId)}::uuid[]) AS id`);
      await insertPassengers(
        transaction,
        buyers.flatMap(({ party }) => party),
      );
      await this.sessions.store(transaction, buyers);
    });
    return buyers.map(({ accountId, accessToken, party }) => ({
      accountId,
      accessToken,
      passengerIds: party.map(({ id }) => id),
    }));
  }

  private partyOf(accountId: string, firstSerial: number, size: number): FictitiousPassenger[] {
    const birthYear = this.clock.date().getUTCFullYear() - AGE;
    return Array.from({ length: size }, (_, index) => ({
      id: newId(),
      accountId,
      isOwner: index === 0,
      realName: `Test Passenger ${firstSerial + index}`,
      category: 'adult',
      ...this.checks.protect(fictitiousDocument(firstSerial + index, birthYear)),
    }));
  }
}
