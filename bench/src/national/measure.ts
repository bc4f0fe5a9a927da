import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEMO_FOLDER } from '#feed';
import { withInstallation, type Installation } from './installation.js';
import { measureTraffic, type TrafficReport } from './traffic.js';
import { writeNationalNetwork, type NetworkFiles } from './write-network.js';

export interface TimetableOptions {
  /** A GTFS feed in China's time zone. The generated network unless given. */
  feed?: string;
  /** Of each kind. */
  searches?: number;
}

/** Memory is the ticket service's. */
export interface TimetableReport extends TrafficReport {
  importSeconds: number;
  restartSeconds: number;
  megabytes: number;
  /** The generated network at ten times its size, over the same at its usual size. */
  tenTimes: { importTime: number; memory: number };
}

/** Measures a national timetable on the five services and real servers. */
export async function measureTimetable({
  feed,
  searches = 2000,
}: TimetableOptions = {}): Promise<TimetableReport> {
  const scratch = await mkdtemp(join(tmpdir(), 'railhead-timetable-'));
  try {
    const usual = await writeNationalNetwork(join(scratch, 'usual'));
    const tenfold = await writeNationalNetwork(join(scratch, 'tenfold'), 10);
    return await withInstallation(scratch, async (installation) => {
      const { stack, importSeconds, restartSeconds, megabytes } = installation;
      const main = {
        importSeconds: await importSeconds({ ...usual, feed: feed ?? usual.feed }),
        ...(await measureTraffic(stack, searches)),
        megabytes: await megabytes(),
        restartSeconds: await restartSeconds(),
      };
      const [small, large] = [
        await costOf(installation, usual),
        await costOf(installation, tenfold),
      ];
      const tenTimes = {
        importTime: large.seconds / small.seconds,
        memory: large.megabytes / small.megabytes,
      };
      return { ...main, tenTimes };
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Each import follows a restart and replaces a tiny network, so that they start level. */
async function costOf(
  installation: Installation,
  files: NetworkFiles,
): Promise<{ seconds: number; megabytes: number }> {
  await installation.importSeconds({ ...files, feed: join(DEMO_FOLDER, 'gtfs') });
  await installation.restartSeconds();
  const seconds = await installation.importSeconds(files);
  return { seconds, megabytes: await installation.megabytes() };
}
