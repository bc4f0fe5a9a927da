import pLimit from 'p-limit';
import { accountApi, dateInZone, DAY, passengerApi, userApi, type OutputOf } from '#contracts';
import { newId } from '#platform';
import { Checkouts } from './clients/checkouts.js';
import { Gateways } from './clients/gateways.js';
import { Pacer } from './clients/pacer.js';
import { History } from './history.js';
import type { Installation } from './installation/installation.js';
import { DAYS_AHEAD, TIME_ZONE } from './railway.js';

const ACCOUNTS = 100;
const SHARED_DOCUMENTS = 25;

export type Account = OutputOf<typeof userApi.seedBuyers>[number];

/** All that one seed's clients, faults and checker work on. */
export interface Scene {
  installation: Installation;
  gateways: Gateways;
  checkouts: Checkouts;
  pacer: Pacer;
  history: History;
  accounts: Account[];
  /** The documents that several accounts have saved, by passenger. */
  sharedDocuments: Map<string, string>;
  operatorToken: string;
  today: string;
  /** Of the runs on sale. */
  dates: string[];
  /** Ids sort by time, so this seed's are all higher. */
  firstId: string;
  /** The malformed events that were sent, each with a mark of its own. */
  malformedMarks: string[];
}

/** Moves the clock on, so that each seed has new runs and its own day of the ledger. */
export async function setScene(installation: Installation, perSecond: number): Promise<Scene> {
  const { clock, provider } = installation;
  clock.advance(DAYS_AHEAD.length * DAY);
  const dateIn = (days: number): string => dateInZone(clock.now() + days * DAY, TIME_ZONE);
  const gateways = new Gateways(installation);
  const password = String((await installation.variables()).RAILHEAD_DEMO_PASSWORD);
  const operator = await gateways.call(accountApi.logIn, { body: { login: 'operator', password } });
  const accounts = await installation.withServices((services) =>
    services.call(userApi.seedBuyers, { body: { count: ACCOUNTS, passengersEach: 2 } }),
  );
  return {
    installation,
    gateways,
    checkouts: new Checkouts(provider, gateways),
    history: new History(),
    accounts,
    sharedDocuments: await shareDocuments(gateways, accounts),
    operatorToken: operator.accessToken,
    today: dateIn(0),
    dates: DAYS_AHEAD.map(dateIn),
    firstId: newId(),
    malformedMarks: [],
    pacer: new Pacer(perSecond),
  };
}

async function shareDocuments(
  gateways: Gateways,
  accounts: Account[],
): Promise<Map<string, string>> {
  const entries = await pLimit(10).map(accounts, async ({ accessToken, passengerIds }, index) => {
    const number = `TEST${1000 + (index % SHARED_DOCUMENTS)}`;
    const body = { realName: 'Test Passenger', document: { type: 'passport' as const, number } };
    const { id } = await gateways.call(passengerApi.addPassenger, { body }, accessToken);
    passengerIds.push(id);
    return [id, number] as const;
  });
  return new Map(entries);
}
