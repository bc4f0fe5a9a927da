import { join } from 'node:path';
import {
  EmbeddedDatabase,
  LocalBus,
  Log,
  migrate,
  serveMetrics,
  Settings,
  startService,
  type Metrics,
  type Running,
} from '#platform';
import { planAddresses, type DataFolder, type GatewayAddress, type Variables } from '#stack';
import { offerSnapshots } from '../backup/snapshots.js';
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

  const stops: (() => Promise<void> | void)[] = [(): Promise<void> => folder.close()];
  const stop = async (): Promise<void> => {
    for (const stopOne of stops.splice(0).reverse()) await stopOne();
  };

  try {
    const log = new Log('database', settingsWith({}).logLevel);
    const database = await EmbeddedDatabase.open(join(folder.path, 'database'), log);
    stops.push(() => database.close());
    const { connection } = database;
    const bus = new LocalBus();
    const metrics: Metrics[] = [];
    for (const replica of addresses.replicas) {
      const definition = await DEFINITIONS[replica.service]();
      await migrate(definition, connection);
      const settings = settingsWith(replica.variables);
      const service = await startService(definition, { settings, connection, bus });
      stops.push(service.stop);
      metrics.push(service.metrics);
    }
    bus.open();
    const { startGateway } = await import('#gateway');
    const gatewaySettings = settingsWith(addresses.gateway);
    const gateway = await startGateway(gatewaySettings);
    stops.push(gateway.stop);
    stops.push(await serveMetrics(gatewaySettings, [...metrics, gateway.metrics]));
    const snapshots = await offerSnapshots(folder, database);
    stops.push(snapshots.stop);
    await folder.announce({ ...variables, SNAPSHOT_URL: snapshots.url });
    return { url: addresses.gatewayUrl, variables, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
