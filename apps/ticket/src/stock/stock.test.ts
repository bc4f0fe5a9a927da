import { HOUR } from '#contracts';
import { Clock } from '#platform';
import type { Run } from '#timetable';
import { CatalogStore } from '../catalog/catalog-store.js';
import { Catalog } from '../catalog/catalog.js';
import { RunStock } from './run-stock.js';
import { Stock } from './stock.js';

function run(id: string, trainNumber: string, departsAt = 0, serviceDate = '1970-01-01'): Run {
  const stop = (code: string, at: number) => ({ code, arrivesAt: at, departsAt: at });
  const stops = [stop('A', departsAt), stop('B', departsAt + HOUR)];
  return { id, trainNumber, serviceDate, stops } as Run;
}

/** A replica whose timetable is empty, so that the sold run has left it. */
async function replicaThatSold(sold: Run) {
  const clock = { time: 0, now: () => clock.time, date: () => new Date(clock.time) };
  const tasks = new Map<string, () => unknown>();
  const stock = new Stock(
    { query: async () => [] } as any,
    { current: new Catalog(0) } as any,
    { every: (_: number, purpose: string, task: () => unknown) => tasks.set(purpose, task) } as any,
    clock as any,
  );
  await stock.onApplicationBootstrap();
  stock.adopt(new RunStock({ version: 1, status: 'open', run: sold, formation: [] }));
  return { stock, clock, forget: tasks.get('forget arrived runs')! };
}

const sold = run('26_19700101', '26');

it.each([
  ['the same number, a little later', run('26_A_19700101', '26', HOUR / 2), sold],
  ['the same number, once it has arrived', run('26_A_19700101', '26', 2 * HOUR), undefined],
  ['the same number, before it leaves', run('26_A_19700101', '26', -2 * HOUR), undefined],
  ['another number on the same path and time', run('126_19700101', '126'), sold],
  ['another number at another time', run('28_19700101', '28', HOUR), undefined],
  ['the same number on another date', run('26_19700102', '26', 24 * HOUR, '1970-01-02'), undefined],
])('judges whether a run with %s may be a sold one', async (_, planned, twin) => {
  const { stock } = await replicaThatSold(sold);
  expect(stock.shelf().soldTwinOf(planned)).toBe(twin);
});

it('reads what other replicas have pinned before a new catalog is used', async () => {
  const seen: number[] = [];
  const query = async ({ text }: { text: string }) => {
    if (text.includes('FROM ticket.catalog')) return [{ version: 1 }];
    seen.push(catalogs.current.version);
    return [];
  };
  const idle = { every: () => undefined } as any;
  const catalogs = new CatalogStore({ query } as any, idle);
  await new Stock({ query } as any, catalogs, idle, new Clock()).onApplicationBootstrap();
  await catalogs.refresh();
  expect([seen, catalogs.current.version]).toEqual([[0, 0], 1]);
});

it('keeps a run until it has arrived, and then lets go of it', async () => {
  const { stock, clock, forget } = await replicaThatSold(sold);
  clock.time = HOUR;
  forget();
  expect(stock.shelf().stockOf(sold.id)?.run).toBe(sold);

  clock.time += 1;
  expect([...stock.storedRuns()]).toEqual([]);
  forget();
  expect(stock.shelf().stockOf(sold.id)).toBeUndefined();
  expect(stock['lookalikes']['runs'].size).toBe(0);
});
