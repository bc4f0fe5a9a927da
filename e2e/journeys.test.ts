import { journeyApi, type JourneyOffer } from '#contracts';
import { signInAs } from './support/accounts.js';
import { newBuyer } from './support/buyers.js';
import type { Client } from './support/client.js';
import { eventually } from './support/eventually.js';
import { smallOperatorFile, writeFeed, writeOperatorFile } from './support/feeds.js';
import { buy, refund } from './support/orders.js';
import { useRailhead } from './support/railhead.js';
import { untilShown } from './support/search.js';

const railhead = useRailhead();

beforeAll(async () => {
  const feed = writeFeed(railhead, {
    timeZone: 'Asia/Shanghai',
    stations: { CN: ',Twin City', CS: ',Twin City' },
    trains: {
      slow: ['A 08:00', 'P 12:00', 'Q 16:00', 'R 20:00', 'D 23:00'],
      first: ['A 08:00', 'B 09:00'],
      tooSoon: ['B 09:10', 'D 10:00'],
      second: ['B 09:30', 'CN 10:30'],
      third: ['CS 13:00', 'D 14:00'],
      kept: ['B 10:00', 'D 11:00'],
    },
  });
  const operatorFile = smallOperatorFile({
    currency: 'CNY',
    documentTypes: undefined,
    quotas: [{ trains: ['kept'], seatClass: 'coach', channels: ['station'] }],
    rules: { transfers: { maxWaitHours: 6 } },
  });
  const config = writeOperatorFile(railhead, operatorFile);
  expect((await railhead.command('import', feed, '--config', config)).stdout).toMatch(/Imported/);
}, 120_000);

async function journeys(day: number, client: Client = railhead.client(), maxChanges?: number) {
  const query = { from: 'A', to: 'D', date: `2030-06-${day}`, maxChanges };
  return (await client.call(journeyApi.searchJourneys, { query })).journeys;
}

const trainsOf = (found: JourneyOffer[]) =>
  found.map(({ parts }) => parts.map(({ trainNumber }) => trainNumber).join(' '));

function tripOf({ parts }: JourneyOffer) {
  const [first, ...connections] = parts.map(({ runId, from, to }) => ({
    runId,
    from: from.code,
    to: to.code,
  }));
  return { ...first, connections, seatClass: 'coach' };
}

it('offers the best trade-offs, changing in a station and across a city', async () => {
  const found = await journeys(10);
  expect(trainsOf(found)).toEqual(['first second third', 'slow']);
  expect(found[0]).toMatchObject({
    arrivesAt: '2030-06-10T14:00:00+08:00',
    durationMinutes: 360,
    fare: 3000,
    transfers: [
      { minutes: 30, sameStation: true },
      { minutes: 150, sameStation: false },
    ],
  });
  expect(trainsOf(await journeys(10, undefined, 1))).toEqual(['slow']);
});

it("counts the seats of the caller's sales channel", async () => {
  const clerk = await signInAs(railhead, 'clerk');
  expect(trainsOf(await journeys(10, clerk))).toEqual(['first kept', 'slow']);
});

it('refuses what a direct search refuses', async () => {
  const query = { from: 'A', to: 'Nowhere', date: '2030-06-10' };
  const outcome = await railhead.client().outcome(journeyApi.searchJourneys, { query });
  expect(outcome).toBe('unknown_station');
});

it('sells a journey as one order at the fare shown', async () => {
  const [journey] = await journeys(11);
  const buyer = await newBuyer(railhead);
  const order = await buy(buyer, tripOf(journey!));
  expect(order.total).toBe(journey!.fare);
  expect(order.tickets.map(({ trainNumber }) => trainNumber)).toEqual(['first', 'second', 'third']);
  const { amount, fee } = await refund(buyer, order);
  expect(amount + fee).toBe(order.total);
});

it('books no part of a journey whose last part has sold out, and stops offering it', async () => {
  const trip = tripOf((await journeys(12))[0]!);
  const family = await newBuyer(railhead, 4);
  await family.book({ ...trip.connections[1], seatClass: 'coach', party: 4 });
  expect(await (await newBuyer(railhead)).tryBook(trip)).toBe('sold_out');

  const other = await newBuyer(railhead, 4);
  const firstTwo = { ...trip, connections: trip.connections.slice(0, 1), party: 4 };
  expect((await other.book(firstTwo)).tickets).toHaveLength(8);
  await untilShown(other, { ...trip, seatClass: 'coach' }, { remaining: 0 });
  await eventually(async () => expect(trainsOf(await journeys(12))).toEqual(['slow']));
});
