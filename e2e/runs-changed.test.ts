import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { importApi, noticeApi, oversightApi, runApi, searchApi } from '#contracts';
import { packFeed } from '#feed';
import { signInAs } from './support/accounts.js';
import { newBuyer, type Buyer } from './support/buyers.js';
import { eventually } from './support/eventually.js';
import { smallOperatorFile, writeFeed } from './support/feeds.js';
import { buy, byId, readOrder, untilReturned } from './support/orders.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead({ replicas: { ticket: 2 } });
const trains: Record<string, string[]> = {
  22: ['AAA 08:00', 'BBB 09:00', 'CCC 10:00'],
  24: ['AAA 11:00', 'BBB 12:00', 'CCC 13:00'],
  26: ['AAA 14:00', 'BBB 15:00', 'CCC 16:00'],
};
let operator: Buyer;

const trip = (stem: string) => ({
  runId: `${stem}_20300610`,
  from: 'AAA',
  to: 'CCC',
  seatClass: 'coach',
});
const changesOf = async (stem: string) =>
  (await operator.call(runApi.listSoldRunChanges, { query: {} })).changes.filter(
    ({ runId }) => runId === trip(stem).runId,
  );

/** Imports `trains` as they are now. A train's number is the digits that its name starts with. */
async function applyTrains(differences: object = {}) {
  const feed = writeFeed(railhead, { timeZone: 'America/New_York', trains });
  const trips = Object.keys(trains).map((id) => `${id},main,daily,${parseInt(id)}`);
  const lines = ['trip_id,route_id,service_id,trip_short_name', ...trips];
  writeFileSync(join(feed, 'trips.txt'), lines.join('\n'));
  const file = smallOperatorFile({ documentTypes: undefined, ...differences });
  const started = byId(await operator.call(importApi.startImport));
  await operator.call(importApi.uploadFeed, { ...started, bytes: await packFeed(feed) });
  await operator.call(importApi.uploadOperatorFile, { ...started, bytes: Buffer.from(file) });
  return operator.call(importApi.applyImport, started);
}

async function sell(stem: string) {
  const buyer = await newBuyer(railhead);
  return { buyer, order: await eventually(() => buy(buyer, trip(stem))) };
}

beforeAll(async () => {
  operator = await signInAs(railhead, 'operator');
  await applyTrains();
});

test('new times reach the ticket, and its owner is told once', async () => {
  const { buyer, order } = await sell('22');
  trains[22] = ['AAA 08:30', 'BBB 09:30', 'CCC 10:45'];
  await applyTrains();

  const times = { departsAt: '2030-06-10T08:30:00-04:00', arrivesAt: '2030-06-10T10:45:00-04:00' };
  await eventually(async () => {
    expect((await readOrder(buyer, order)).tickets).toEqual([{ ...order.tickets[0], ...times }]);
    const { notices } = await buyer.call(noticeApi.listNotices, { query: {} });
    expect(notices.filter(({ facts }) => facts.kind === 'run-retimed')).toMatchObject([
      { facts: times },
    ]);
    expect(await changesOf('22')).toEqual([]);
  });
  const later = await sell('22');
  expect(later.order.tickets[0]).toMatchObject(times);
  expect(later.order.tickets[0]!.seats).not.toEqual(order.tickets[0]!.seats);
});

test('a run that loses a stop is listed, and kept as sold', async () => {
  const { buyer, order } = await sell('24');
  trains[24] = ['AAA 11:15', 'CCC 13:00'];
  await applyTrains();

  await eventually(async () => {
    expect(await changesOf('24')).toMatchObject([
      { kind: 'changed', reason: 'It no longer calls at Station BBB.', withheldRunIds: [] },
    ]);
  });
  const { stops } = await buyer.call(searchApi.getRun, { params: trip('24') });
  expect(stops.map(({ code }) => code)).toEqual(['AAA', 'BBB', 'CCC']);
  expect(await readOrder(buyer, order)).toEqual(order);
});

test('a sold train under a new id is not sold again until the old run is cancelled', async () => {
  const { buyer, order } = await sell('26');
  trains['26b'] = ['DDD 18:00', 'EEE 19:00'];
  await applyTrains();

  const rival = await newBuyer(railhead);
  const withheldRunIds = ['26_AAA_20300610'];
  await eventually(async () => {
    expect(await changesOf('26')).toMatchObject([{ kind: 'changed', withheldRunIds }]);
    expect(await rival.tryBook(trip('26_AAA'))).toBe('sales_suspended');
    const query = { from: 'AAA', to: 'CCC', date: '2030-06-10' };
    expect((await rival.call(searchApi.searchTrains, { query })).trains.at(-1)).toMatchObject({
      runId: withheldRunIds[0],
      sale: 'suspended',
    });
  });
  const query = { date: '2030-06-10', trainNumber: '26' };
  expect(
    (await operator.call(runApi.listRuns, { query })).runs.map(({ runId }) => runId),
  ).toContain(trip('26').runId);
  // The control: on a date that had sold nothing, the new id sells at once.
  await eventually(() => buy(rival, { ...trip('26_AAA'), runId: '26_AAA_20300611' }));

  await operator.call(runApi.cancelRun, { params: trip('26') });
  await untilReturned(buyer, order, order.total);
  await sell('26_AAA');
  await eventually(async () => expect(await changesOf('26')).toEqual([]));
});

test('a train written 00:05 for 24:05 keeps its tickets, and is not sold twice', async () => {
  trains[28] = ['AAA 23:55', 'CCC 25:00'];
  await applyTrains();
  const { buyer, order } = await sell('28');
  trains[28] = ['AAA 00:05', 'CCC 01:10'];
  await applyTrains();

  const rival = await newBuyer(railhead);
  const runId = '28_20300611';
  await eventually(async () => {
    expect(await changesOf('28')).toMatchObject([{ kind: 'changed', withheldRunIds: [runId] }]);
    expect(await rival.tryBook({ ...trip('28'), runId })).toBe('sales_suspended');
  });
  expect(await readOrder(buyer, order)).toEqual(order);
});

test("the run that would inherit a moved run's id is sold under its own", async () => {
  await operator.call(runApi.cancelRun, { params: trip('28') });
  const { order } = await sell('28_v2');
  expect(order.tickets[0]!.departsAt).toBe('2030-06-10T00:05:00-04:00');

  trains[28] = ['AAA 00:15', 'CCC 01:10'];
  const { soldRuns } = await applyTrains();
  expect(soldRuns.filter(({ trainNumber }) => trainNumber === '28')).toMatchObject([
    { runId: trip('28_v2').runId, kind: 'retimed' },
  ]);
});

test('a run with other carriages is listed, and keeps those that it was sold with', async () => {
  const report = await applyTrains({ sets: { short: ['car', 'car'] } });
  const change = { runId: trip('22').runId, kind: 'changed', reason: 'It has other carriages.' };
  expect(report.soldRuns).toContainEqual(expect.objectContaining(change));
  await eventually(async () => expect(await changesOf('22')).toMatchObject([change]));
  expect((await operator.call(runApi.getOccupancy, { params: trip('22') })).run.places).toBe(4);
});

test('imports are in the action log', async () => {
  await eventually(async () => {
    const { actions } = await operator.call(oversightApi.listActions, { query: { pageSize: 1 } });
    expect(actions).toMatchObject([
      { username: 'operator', action: 'applyImport', outcome: 'done', details: { changed: true } },
    ]);
  });
});
