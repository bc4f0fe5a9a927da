import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { z } from 'zod';
import { staffRoleSchema } from '#contracts';
import { Clock, Database, newId, rows, Settings, sql, type Transaction } from '#platform';
import { PassengerChecks } from '../passengers/passenger-checks.js';
import { Passwords } from '../sessions/passwords.js';
import { defaultChannel } from '../staff/default-channel.js';
import { fictitiousDocument, insertPassengers, reserveSerials } from './fictitious-people.js';

const LOGINS = [
  { username: 'demo', role: 'passenger', channel: 'web' },
  ...staffRoleSchema.options.map((role) => ({
    username: role,
    role,
    channel: defaultChannel(role),
  })),
];

const PASSENGERS = [
  { realName: 'Demo Adult', category: 'adult', age: 35 },
  { realName: 'Demo Companion', category: 'adult', age: 34 },
  { realName: 'Demo Child', category: 'child', age: 8 },
  { realName: 'Demo Student', category: 'student', age: 20 },
  { realName: 'Demo Senior', category: 'adult', age: 70 },
] as const;

/** Gives a demo a login for each role. */
@Injectable()
export class DemoLogins implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly clock: Clock,
    private readonly passwords: Passwords,
    private readonly checks: PassengerChecks,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (!this.settings.demo) return;
    const { RAILHEAD_DEMO_PASSWORD } = this.settings.read({ RAILHEAD_DEMO_PASSWORD: z.string() });
    const passwordHash = await this.passwords.hash(RAILHEAD_DEMO_PASSWORD);
    const logins = LOGINS.map((login) => ({ id: newId(), ...login }));
    await this.database.transaction(async (transaction) => {
      const added = await transaction.query<{ id: string; role: string }>(sql`
        INSERT INTO "user".accounts (id, username, role, channel, password_hash)
        SELECT *, ${passwordHash}
        FROM ${rows(logins, 'login (id uuid, username text, role text, channel text)')}
        ON CONFLICT DO NOTHING RETURNING id, role`);
      const passenger = added.find(({ role }) => role === 'passenger');
      if (passenger) await this.addPassengers(transaction, passenger.id);
    });
  }

  private async addPassengers(transaction: Transaction, accountId: string): Promise<void> {
    const firstSerial = await reserveSerials(transaction, PASSENGERS.length);
    const year = this.clock.date().getUTCFullYear();
    const passengers = PASSENGERS.map(({ age, ...person }, index) => ({
      id: newId(),
      accountId,
      isOwner: index === 0,
      ...person,
      ...this.checks.protect(fictitiousDocument(firstSerial + index, year - age)),
    }));
    await insertPassengers(transaction, passengers);
  }
}
