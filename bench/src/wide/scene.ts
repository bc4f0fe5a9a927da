import { join } from 'node:path';
import pLimit from 'p-limit';
import { bookingApi, drawApi, payApi, runApi, userApi, waitlistApi } from '#contracts';
import type { Order, TripRequest } from '#contracts';
import { itemAt } from '#timetable';
import type { Buyer, Installation } from '../load/installation.js';
import type { NetworkFiles } from '../national/write-network.js';
import { randomBelow } from '../scenarios/demand.js';
import { storeHistory, type History } from './history.js';
import { tripOn, writeNetwork, type Train } from './network.js';
import { User } from './user.js';

/** Each walk uses up one blocked seat. */
export const ROUNDS = 3;
export const BUSY_DAY = 2;
/** For what the walks book. The regular's stored orders lie beyond. */
export const FREE_DAY = 3;
const REGULARS_FIRST_DAY = 30;
const PARTY = 9;
const LEGS_OF_A_PARTY = 10;
const FIRST_CLASS = Array.from({ length: 56 }, (_, seat) => ({
  carriage: '01',
  seat: String(1 + (seat >> 2)).padStart(2, '0') + 'ACDF'.charAt(seat % 4),
}));

export interface Size {
  networkScale: number;
  train: Train;
  ordersOfRegular: number;
  seatsFilled: number;
  waiting: number;
  history?: History;
}

export interface Traveller {
  user: User;
  passengerIds: string[];
}

export interface Scene extends Record<'visitor' | 'operator' | 'clerk', User> {
  train: Train;
  files: NetworkFiles;
  regular: Traveller;
  /** Nine passengers with one order, on the busy run. */
  party: Traveller;
  lastInLine: Traveller;
  /** Of the busy run. Each is one of the first-class seats that the line is waiting for. */
  blockIds: string[];
  drawId: string;
}

const atOnce = pLimit(128);

export async function book(
  { user, passengerIds }: Traveller,
  trip: TripRequest,
  seatClass = 'second',
): Promise<Order> {
  const passengers = passengerIds.map((passengerId) => ({ passengerId, seatClass }));
  return user.call(bookingApi.book, { body: { ...trip, passengers } });
}

async function buy(traveller: Traveller, trip: TripRequest): Promise<void> {
  await traveller.user.pay(payApi.payOrder, (await book(traveller, trip)).id);
}

/** Puts a network in use, and makes a busy run, a regular customer and a history on it. */
export async function setScene(installation: Installation, size: Size): Promise<Scene> {
  const { train, history } = size;
  const files = await writeNetwork(join(installation.scratch, train.number), size.networkScale);
  await installation.command('import', files.feed, '--config', files.operatorFile);
  const visitor = new User(installation.url);
  const password = String(installation.variables.RAILHEAD_DEMO_PASSWORD);
  const operator = await visitor.logIn('operator', password);
  const clerk = await visitor.logIn('clerk', password);
  const travellers = async (count: number, passengersEach: number): Promise<Traveller[]> => {
    const body = { count, passengersEach };
    const buyers: Buyer[] = await installation.services.call(
      userApi.seedBuyers,
      { body },
      { timeoutMs: 120_000 },
    );
    return buyers.map((each) => ({ ...each, user: visitor.withToken(each.accessToken) }));
  };
  const regular = itemAt(await travellers(1, 1), 0);
  const draw = await operator.call(drawApi.openDraw, { body: { name: 'Test draw', size: 10 } });
  const blockIds = await blockFirstClass(operator, train);
  const trips = tripsThatFill(size);
  const parties = await travellers(trips.length, PARTY);
  const line = await travellers(size.waiting, 2);
  await Promise.all([
    history && storeHistory(installation, history, draw.id),
    buyRegularly(regular, size),
    atOnce.map(parties, (party, n) => buy(party, itemAt(trips, n))),
    atOnce.map(line, (party, n) => joinLine(party, train, n)),
  ]);
  const people = { regular, party: itemAt(parties, 0), lastInLine: itemAt(line, line.length - 1) };
  return { train, files, visitor, operator, clerk, ...people, blockIds, drawId: draw.id };
}

async function blockFirstClass(operator: User, train: Train): Promise<string[]> {
  const params = { runId: tripOn(train, BUSY_DAY).runId };
  await operator.call(runApi.blockSeats, { params, body: { seats: FIRST_CLASS.slice(ROUNDS) } });
  return atOnce.map(FIRST_CLASS.slice(0, ROUNDS), async (seat) => {
    return (await operator.call(runApi.blockSeats, { params, body: { seats: [seat] } })).id;
  });
}

function tripsThatFill({ train, seatsFilled }: Size): TripRequest[] {
  const trips: TripRequest[] = [];
  for (let from = 0; from < train.legs; from += LEGS_OF_A_PARTY) {
    const trip = tripOn(train, BUSY_DAY, from, Math.min(from + LEGS_OF_A_PARTY, train.legs));
    for (let seats = 0; seats < seatsFilled; seats += PARTY) trips.push(trip);
  }
  return trips;
}

/** One order for each leg, day after day. */
async function buyRegularly(regular: Traveller, { train, ordersOfRegular }: Size): Promise<void> {
  await atOnce.map(Array(ordersOfRegular).keys(), (n) => {
    const [day, leg] = [REGULARS_FIRST_DAY + Math.floor(n / train.legs), n % train.legs];
    return buy(regular, tripOn(train, day, leg, leg + 1));
  });
}

/** Alone or as a pair, between random stops. */
async function joinLine({ user, passengerIds }: Traveller, train: Train, n: number): Promise<void> {
  const from = randomBelow(train.legs);
  const trip = tripOn(train, BUSY_DAY, from, from + 1 + randomBelow(train.legs - from));
  const { id } = await user.call(waitlistApi.joinWaitlist, {
    body: { passengerIds: passengerIds.slice(n % 2), choices: [{ ...trip, seatClass: 'first' }] },
  });
  await user.pay(payApi.payWaitlistRequest, id);
}
