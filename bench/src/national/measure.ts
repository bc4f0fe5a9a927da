import { join } from 'node:path';
import { SECOND } from '#contracts';
import { DEMO_FOLDER } from '#feed';
import type { Installation } from '../load/installation.js';
import { usageOf } from '../load/process-usage.js';
import { measureTraffic, type TrafficReport } from './traffic.js';
import { writeNationalNetwork, type NetworkFiles } from './write-network.js';

/** Of each kind. */
const SEARCHES = 1000;

/** Memory is the ticket service's. */
export interface TimetableReport extends TrafficReport {
  importSeconds: number;
  restartSeconds: number;
  megabytes: number;
  /** The generated network at ten times its size, over the same at its usual size. */
  tenTimes: { importTime: number; memory: number };
}

/** `feed` is in China's time zone, and is the generated network unless given. */
export async function measureTimetable(
  installation: Installation,
  { feed }: { feed?: string },
): Promise<TimetableReport> {
  const usual = await writeNationalNetwork(join(installation.scratch, 'usual'));
  const tenfold = await writeNationalNetwork(join(installation.scratch, 'tenfold'), 10);
  const main = {
    importSeconds: await timeImport(installation, { ...usual, feed: feed ?? usual.feed }),
    ...(await measureTraffic(installation, SEARCHES)),
    megabytes: megabytesOf(installation),
    restartSeconds: await timeRestart(installation),
  };
  const small = await costOf(installation, usual);
  const large = await costOf(installation, tenfold);
  return {
    ...main,
    tenTimes: {
      importTime: large.seconds / small.seconds,
      memory: large.megabytes / small.megabytes,
    },
  };
}

/** Each import follows a restart and replaces a tiny network, so that they start level. */
async function costOf(
  installation: Installation,
  files: NetworkFiles,
): Promise<{ seconds: number; megabytes: number }> {
  await timeImport(installation, { ...files, feed: join(DEMO_FOLDER, 'gtfs') });
  await timeRestart(installation);
  return { seconds: await timeImport(installation, files), megabytes: megabytesOf(installation) };
}

function timeImport(
  installation: Installation,
  { feed, operatorFile }: NetworkFiles,
): Promise<number> {
  return secondsTaken(() => installation.command('import', feed, '--config', operatorFile));
}

async function timeRestart(installation: Installation): Promise<number> {
  const ticket = installation.process('ticket');
  await ticket.stop();
  return secondsTaken(() => ticket.restart());
}

function megabytesOf(installation: Installation): number {
  return usageOf([installation.process('ticket')]).ticket?.rssMb ?? 0;
}

async function secondsTaken(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / SECOND;
}
