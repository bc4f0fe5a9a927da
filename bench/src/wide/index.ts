import { PUBLIC_ROUTES, runApi } from '#contracts';
import type { Installation } from '../load/installation.js';
import { LONG_TRAIN, SHORT_TRAIN, tripOn } from './network.js';
import { BUSY_DAY, ROUNDS, setScene, type Scene, type Size } from './scene.js';
import { Timings } from './timings.js';
import { walkAccount, walkStaff } from './walk-accounts.js';
import { walkCommands } from './walk-commands.js';
import { walkBooks, walkImport, walkRuns, walkTimetable } from './walk-operations.js';
import { walkPages } from './walk-pages.js';
import { walkOrder, walkWaitlist, walkWindow } from './walk-sales.js';

const SMALL: Size = {
  networkScale: 0.01,
  train: SHORT_TRAIN,
  ordersOfRegular: 2,
  seatsFilled: 9,
  waiting: 30,
};

const LARGE: Size = {
  networkScale: 1,
  train: LONG_TRAIN,
  ordersOfRegular: 2000,
  seatsFilled: 630,
  waiting: 10_000,
  history: { movements: 1_000_000, accounts: 200_000, actions: 200_000 },
};

const WALKS: ((scene: Scene, round: number) => Promise<void>)[] = [
  ...[walkAccount, walkStaff, walkTimetable, walkOrder],
  ...[walkWindow, walkWaitlist, walkRuns, walkBooks],
];

interface WideReport {
  /** The widest gap first. */
  times: { name: string; smallMs: number; largeMs: number }[];
}

/** Times every public endpoint, page and command on a small installation, then when it has grown. */
export async function measureWide(installation: Installation): Promise<WideReport> {
  const small = await measureAt(installation, SMALL);
  const missed = PUBLIC_ROUTES.map(({ name }) => name).filter(
    (name) => !small.names.includes(name),
  );
  if (missed.length > 0) throw new Error(`Add ${missed.join(', ')} to a walk in bench/src/wide`);
  const large = await measureAt(installation, LARGE);
  const times = small.names.map((name) => ({
    name,
    smallMs: Number(small.medianMs(name).toFixed(1)),
    largeMs: Number(large.medianMs(name).toFixed(1)),
  }));
  times.sort((one, other) => other.largeMs - other.smallMs - (one.largeMs - one.smallMs));
  return { times };
}

async function measureAt(installation: Installation, size: Size): Promise<Timings> {
  const untimed = await setScene(installation, size);
  console.error(`Timing with a line of ${size.waiting}…`);
  const timings = new Timings();
  const scene = {
    ...untimed,
    visitor: untimed.visitor.timedIn(timings),
    operator: untimed.operator.timedIn(timings),
    clerk: untimed.clerk.timedIn(timings),
    regular: { ...untimed.regular, user: untimed.regular.user.timedIn(timings) },
  };
  for (let round = 0; round < ROUNDS; round++) for (const walk of WALKS) await walk(scene, round);
  await walkPages(installation.url, untimed, timings);
  await walkImport(scene);
  await walkCommands(installation, scene, timings);
  const { runId } = tripOn(size.train, BUSY_DAY);
  await scene.operator.call(runApi.cancelRun, { params: { runId } });
  return timings;
}

export function formatWide({ times }: WideReport): string {
  const width = Math.max(...times.map(({ name }) => name.length));
  const line = (name: string, ...cells: string[]): string =>
    name.padEnd(width) + cells.map((cell) => cell.padStart(11)).join('');
  return [
    line('', 'small, ms', 'large, ms'),
    ...times.map(({ name, smallMs, largeMs }) =>
      line(name, smallMs.toFixed(1), largeMs.toFixed(1)),
    ),
  ].join('\n');
}
