import { z } from 'zod';
import { SECOND, serviceVariable, type ServiceName } from '#contracts';
import {
  KafkaBus,
  Log,
  migrate,
  serveMetrics,
  Settings,
  startService,
  type RunningPart,
} from '#platform';
import { DEFINITIONS } from '../running/definitions.js';
import { stopRequested } from '../running/stop-requested.js';

export async function serve(name: ServiceName | 'gateway'): Promise<void> {
  const stopping = stopRequested();
  const settings = new Settings(process.env);
  const log = new Log(name, settings.logLevel);
  const { RAILHEAD_STOP_NOTICE_SECONDS: noticeSeconds } = settings.read({
    RAILHEAD_STOP_NOTICE_SECONDS: z.coerce.number().min(0).max(600).default(5),
  });
  const running =
    name === 'gateway'
      ? await startMeteredGateway(settings)
      : await startOnKafka(name, settings, log);
  log.info('Serving', { host: settings.host, port: settings.port });
  await stopping;
  log.info('Stopping', { noticeSeconds });
  await running.stop(noticeSeconds * SECOND);
  log.info('Stopped');
}

export async function migrateServices(services: readonly ServiceName[]): Promise<void> {
  for (const service of services) {
    await migrate(await DEFINITIONS[service](), connectionOf(service));
    console.log(`The ${service} service's tables are up to date`);
  }
}

async function startMeteredGateway(settings: Settings): Promise<RunningPart> {
  const gateway = await (await import('#gateway')).startGateway(settings);
  try {
    const stopMetrics = await serveMetrics(settings, [gateway.metrics]);
    return { ...gateway, stop: (noticeMs) => gateway.stop(noticeMs).then(stopMetrics) };
  } catch (error) {
    await gateway.stop();
    throw error;
  }
}

async function startOnKafka(name: ServiceName, settings: Settings, log: Log): Promise<RunningPart> {
  const bus = new KafkaBus(settings, log);
  const connection = connectionOf(name);
  const service = await startService(await DEFINITIONS[name](), { settings, connection, bus });
  return { ...service, stop: (noticeMs) => service.stop(noticeMs).then(() => bus.close()) };
}

export function connectionOf(service: ServiceName): { url: string } {
  const variable = serviceVariable(service, 'DATABASE_URL');
  const url = process.env[variable];
  if (!url) throw new Error(`${variable} is required`);
  // The driver would take anything else for a path, or part of a password for the host.
  if (!/^postgres(ql)?:\/\//.test(url) || !URL.canParse(url.replace('@/', '@socket/'))) {
    throw new Error(
      `${variable} must be a postgres:// URL, with any / ? or # in its password percent-encoded`,
    );
  }
  return { url };
}
