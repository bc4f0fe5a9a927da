import { serviceVariable, type ServiceName } from '#contracts';
import {
  KafkaBus,
  Log,
  migrate,
  Settings,
  startService,
  type Connection,
  type Running,
} from '#platform';
import { DEFINITIONS } from '../running/definitions.js';
import { stopRequested } from '../running/stop-requested.js';

export async function serve(name: ServiceName | 'gateway'): Promise<void> {
  const stopping = stopRequested();
  const settings = new Settings(process.env);
  const log = new Log(name, settings.logLevel);
  const running =
    name === 'gateway'
      ? await (await import('#gateway')).startGateway(settings)
      : await startOnKafka(name, settings, log);
  log.info('Serving', { host: settings.host, port: settings.port });
  await stopping;
  await running.stop();
  log.info('Stopped');
}

export async function migrateServices(services: readonly ServiceName[]): Promise<void> {
  for (const service of services) {
    await migrate(await DEFINITIONS[service](), connectionOf(service));
    console.log(`The ${service} service's tables are up to date`);
  }
}

async function startOnKafka(name: ServiceName, settings: Settings, log: Log): Promise<Running> {
  const bus = new KafkaBus(settings, log);
  const connection = connectionOf(name);
  const service = await startService(await DEFINITIONS[name](), { settings, connection, bus });
  return { stop: () => service.stop().then(() => bus.close()) };
}

function connectionOf(service: ServiceName): Connection {
  const variable = serviceVariable(service, 'DATABASE_URL');
  const url = process.env[variable];
  if (!url) throw new Error(`${variable} is required`);
  return { url };
}
