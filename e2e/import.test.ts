import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importApi, operatorApi, searchApi, userApi } from '#contracts';
import { packFeed } from '#feed';
import { signIn, signUp } from './support/accounts.js';
import type { Buyer } from './support/buyers.js';
import { eventually } from './support/eventually.js';
import { smallOperatorFile, writeFeed, writeOperatorFile } from './support/feeds.js';
import { buy, byId, refund } from './support/orders.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead({ demo: false, replicas: { ticket: 2 } });

const FEED = {
  timeZone: 'America/New_York',
  stations: { CHI: 'America/Chicago,' },
  trains: {
    49: ['NYP 22:00', 'CLE 27:00', 'CHI 33:00'],
    long: Array.from({ length: 71 }, (_, stop) => `L${stop} ${stop + 8}:00`),
  },
};
const TO_CHICAGO = { from: 'NYP', to: 'CHI', seatClass: 'coach' };

let operator: Buyer;
let buyer: Awaited<ReturnType<typeof signUp>>;

beforeAll(async () => {
  const body = { username: 'chief', role: 'operator' as const };
  const { password } = await railhead.internal(userApi.addStaff, { body });
  operator = await signIn(railhead, 'chief', password);
});

async function upload({ feed, operatorFile }: { feed?: string; operatorFile?: string }) {
  const started = byId(await operator.call(importApi.startImport));
  if (feed) await operator.call(importApi.uploadFeed, { ...started, bytes: await packFeed(feed) });
  if (operatorFile) {
    const bytes = Buffer.from(operatorFile);
    await operator.call(importApi.uploadOperatorFile, { ...started, bytes });
  }
  return started;
}

async function refusalOf(files: Parameters<typeof upload>[0]) {
  const { body } = await operator.send(importApi.applyImport, await upload(files));
  expect(body.code).toBe('invalid_timetable');
  return body.detail;
}

/** Asks twice, so that both replicas must agree. */
function untilFare(fare: number) {
  return eventually(async () => {
    for (const date of ['2030-06-10', '2030-06-11']) {
      const query = { from: 'NYP', to: 'CHI', date };
      const { trains } = await railhead.client().call(searchApi.searchTrains, { query });
      expect(trains[0]?.classes[0]?.fare).toBe(fare);
    }
  });
}

it('sells nothing from a feed alone, and says how to go on', async () => {
  const feed = writeFeed(railhead, FEED);
  const { stdout } = await railhead.command('import', feed);
  expect(stdout).toMatch(/nothing is on sale.*railhead init/);
  expect(await operator.outcome(importApi.getOperatorFile)).toBe('not_found');
  const draft = await operator.call(importApi.draftOperatorFile, await upload({ feed }));
  const report = await operator.call(importApi.checkImport, await upload({ operatorFile: draft }));
  expect(report).toMatchObject({ trains: 2, unsellableTrains: [], changed: true });
});

it('applies an operator file alone, keeps it as written, and applies it once', async () => {
  const operatorFile = `# Ours\r\n${smallOperatorFile()}`;
  const path = writeOperatorFile(railhead, operatorFile);
  const { stdout } = await railhead.command('import', '--config', path, '--json');
  expect(JSON.parse(stdout)).toMatchObject({ stations: 74, trains: 2, skipped: [], changed: true });
  await untilFare(2000);
  expect(await operator.call(importApi.getOperatorFile)).toBe(readFileSync(path, 'utf8'));
  const again = await upload({ feed: writeFeed(railhead, FEED), operatorFile });
  expect((await operator.call(importApi.applyImport, again)).changed).toBe(false);
});

it('sells and refunds 70 legs in dollars, to a passport and a foreign phone', async () => {
  buyer = await eventually(() =>
    signUp(railhead, {
      document: { type: 'passport', number: 'X1234567' },
      phone: '+447400123456',
    }),
  );
  const trip = { runId: 'long_20300605', from: 'L0', to: 'L70', seatClass: 'coach' };
  const order = await buy(buyer, trip);
  expect(order).toMatchObject({ status: 'paid', total: 70_000, currency: 'USD' });
  expect(await refund(buyer, order)).toMatchObject({ amount: 66_500, fee: 3500 });
  expect(await buyer.outcome(importApi.startImport)).toBe('forbidden');
});

it('reports without applying', async () => {
  await buy(buyer, { ...TO_CHICAGO, runId: '49_20300612' });
  const trains = { ...FEED.trains, 49: ['NYP 22:00', 'CHI 33:00'], bad: ['NYP 9:00', 'CHI 8:00'] };
  const files = {
    feed: writeFeed(railhead, { ...FEED, trains }),
    operatorFile: smallOperatorFile({
      trains: [{ trains: ['49'], set: 'short', tariff: 'standard' }],
      cities: { Chicago: ['CHI', 'CHX'] },
    }),
  };
  const started = await upload(files);
  await eventually(async () =>
    expect(await operator.call(importApi.checkImport, started)).toMatchObject({
      skipped: [{ file: 'stop_times.txt', reason: expect.stringContaining('backwards') }],
      unsellableTrains: [{ trainNumber: 'long' }],
      unknownStationCodes: ['CHX'],
      soldRuns: expect.arrayContaining([
        expect.objectContaining({ runId: '49_20300612', kind: 'changed' }),
      ]),
    }),
  );
  await untilFare(2000);
});

it('keeps as sold a run that would move to another day', async () => {
  const trains = { ...FEED.trains, 49: ['NYP 00:10', 'CLE 05:00', 'CHI 11:00'] };
  const started = await upload({ feed: writeFeed(railhead, { ...FEED, trains }) });
  await eventually(async () =>
    expect((await operator.call(importApi.checkImport, started)).soldRuns).toMatchObject([
      { kind: 'changed', reason: expect.stringContaining('about 22 hours earlier') },
    ]),
  );
});

it('refuses an expired feed with its dates, and the file that came with it', async () => {
  const feed = writeFeed(railhead, { ...FEED, lastDate: '20240601' });
  const operatorFile = smallOperatorFile({ name: 'Another' });
  expect(await refusalOf({ feed, operatorFile })).toContain('from 2020-01-01 to 2024-06-01');
  expect((await operator.call(operatorApi.getOperator)).name).toBe('Test Rail');
  const checked = await railhead.command('import', feed, '--check');
  expect(checked).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('2024-06-01') });
});

it('refuses what is not a feed', async () => {
  const started = byId(await operator.call(importApi.startImport));
  const bytes = Buffer.from('not a zip');
  const { body } = await operator.send(importApi.uploadFeed, { ...started, bytes });
  expect(body).toMatchObject({ code: 'invalid_timetable', detail: expect.stringContaining('zip') });
  expect(await operator.outcome(importApi.applyImport, started)).toBe('invalid_timetable');
});

it('refuses a quota that does not fit, with its line', async () => {
  const operatorFile = smallOperatorFile({ quotas: [{ seatClass: 'coach', seats: 5 }] });
  const line = operatorFile.split('\n').indexOf('quotas:') + 2;
  expect(await refusalOf({ operatorFile })).toContain(`line ${line}: quotas[0]: The quota needs 5`);
});

it('keeps the currency while a ticket is live', async () => {
  const operatorFile = smallOperatorFile({ currency: 'EUR' });
  expect(await refusalOf({ operatorFile })).toContain("can't change from USD");
});

it('does not start with an operator file that is missing', async () => {
  const missing = join(railhead.scratch, 'missing.yaml');
  const { exitCode, stderr } = await railhead.command('start', '--config', missing);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(`There is no file ${missing}`)]);
});

it('sells and refunds across time zones on the night that clocks go back', async () => {
  railhead.clock.set('2030-11-02T20:00:00-04:00');
  const traveller = await signIn(railhead, buyer.details.username);
  const order = await buy(traveller, { ...TO_CHICAGO, runId: '49_20301102' });
  expect(order.tickets[0]).toMatchObject({
    departsAt: '2030-11-02T22:00:00-04:00',
    arrivesAt: '2030-11-03T07:00:00-06:00',
  });
  expect(await refund(traveller, order)).toMatchObject({ amount: 1600, fee: 400 });
});
