import { join } from 'node:path';
import {
  EmbeddedDatabase,
  LocalBus,
  Log,
  migrate,
  Settings,
  startService,
  type Running,
} from '#platform';
import { planAddresses, type DataFolder, type GatewayAddress, type Variables } from '#stack';
import { DEFINITIONS } from './definitions.js';

export interface StandaloneOptions extends GatewayAddress {
  folder: DataFolder;
  demo: boolean;
  variables?: Variables;
}

export interface LocalInstallation extends Running {
  url: string;
  variables: Variables;
}

/** Runs the gateway and the four services in this process, on the embedded database. */
export async function startStandalone(options: StandaloneOptions): Promise<LocalInstallation> {
  const { folder, demo } = options;
  const stored = await folder.open({ kind: 'standalone', demo });
  const addresses = await planAddresses(options);
  const variables = { ...options.variables, ...stored, ...addresses.shared };
  const settingsWith = (own: Variables): Settings =>
    new Settings({ ...process.env, ...variables, ...own, RAILHEAD_REDIS_URL: undefined });

  const stops = [(): Promise<void> => folder.close()];
  const stop = async (): Promise<void> => {
    for (const stopOne of stops.splice(0).reverse()) await stopOne();
  };

  try {
    const log = new Log('database', settingsWith({}).logLevel);
    const database = await EmbeddedDatabase.open(join(folder.path, 'database'), log);
    stops.push(() => database.close());
    const { connection } = database;
    const bus = new LocalBus();
    for (const replica of addresses.replicas) {
      const definition = await DEFINITIONS[replica.service]();
      await migrate(definition, connection);
      const settings = settingsWith(replica.variables);
      stops.push((await startService(definition, { settings, connection, bus })).stop);
    }
    bus.open();
    const { startGateway } = await import('#gateway');
    stops.push((await startGateway(settingsWith(addresses.gateway))).stop);
    await folder.announce(variables);
    return { url: addresses.gatewayUrl, variables, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
