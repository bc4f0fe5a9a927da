import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '#contracts';
import { ServiceClient, Settings, type Environment } from '#platform';
import { DataFolder, freePort } from '#stack';
import { impliedFolder } from './default-folders.js';
import { startLocally } from './start-locally.js';

export interface Target {
  data?: string;
  /** Whether an unused folder becomes a new installation, rather than an error. */
  mayInstall?: boolean;
}

type Work<Result> = (services: ServiceClient, environment: Environment) => Promise<Result>;

/** Services that stop when one command ends are no use to another, which waits its turn instead. */
class UnannouncedFolder extends DataFolder {
  override announce(): Promise<void> {
    return Promise.resolve();
  }
}

export function namesServices({ data }: Target): boolean {
  return data === undefined && Boolean(process.env.RAILHEAD_TICKET_URL);
}

/** For a command that works on a data folder. `ofServices` says what services do instead. */
export async function namedFolder(target: Target, ofServices: string): Promise<DataFolder> {
  if (namesServices(target)) throw new Error(`${ofServices}, or name a data folder with --data`);
  return new DataFolder(target.data ?? (await impliedFolder(false)));
}

/**
 * Gives a command the services of an installation: those that the environment names, those running
 * on the data folder, or else ones started on that folder for as long as the command takes.
 */
export async function withServices<Result>(target: Target, work: Work<Result>): Promise<Result> {
  if (namesServices(target)) return connect(process.env, work);

  const folder = new UnannouncedFolder(
    target.data ?? (await impliedFolder(target.mayInstall ?? false)),
  );
  const installation = await (target.mayInstall
    ? folder.installation()
    : folder.requireInstallation());
  const running = await lockOrFindRunning(folder);
  if (running) return connect(running, work);

  const { kind = 'standalone', demo = false } = installation ?? {};
  const started = await startLocally(kind, {
    folder,
    demo,
    host: '127.0.0.1',
    port: await freePort(),
    variables: { RAILHEAD_LOG_LEVEL: 'silent', RAILHEAD_METRICS_PORT: '' },
    onProgress: () => undefined,
  });
  try {
    return await connect(started.variables, work);
  } finally {
    await started.stop();
  }
}

/** Whoever holds the lock may still be starting, or be about to stop. */
export async function lockOrFindRunning(folder: DataFolder): Promise<Environment | undefined> {
  const deadline = performance.now() + 2 * MINUTE;
  while (!(await folder.tryLock())) {
    const running = await folder.announced();
    if (running) return running;
    if (performance.now() > deadline) throw new Error(`The server on ${folder.path} is not ready`);
    await sleep(100);
  }
  return undefined;
}

async function connect<Result>(environment: Environment, work: Work<Result>): Promise<Result> {
  const services = new ServiceClient(new Settings(environment));
  try {
    return await work(services, environment);
  } finally {
    await services.close();
  }
}
