import { join } from 'node:path';
import { execa } from 'execa';
import { SERVICES, serviceVariable, type ServiceName } from '#contracts';
import { planAddresses, type GatewayAddress } from './addresses.js';
import type { DataFolder, Variables } from './data-folder.js';
import { SERVER_FLAGS } from './node-flags.js';
import { isServing } from './processes/readiness.js';
import { startProcess, type RunningProcess } from './processes/running-process.js';
import { allFinished } from './servers/all-finished.js';
import { startServers, type Servers } from './servers/start-servers.js';

export interface StackOptions extends GatewayAddress {
  folder: DataFolder;
  demo: boolean;
  /** The script of the `railhead` command. */
  program: string;
  replicas?: Partial<Record<ServiceName, number>>;
  /** A broker that runs already, to use instead of starting one. */
  kafka?: Servers['kafka'];
  /** Gives the address by which the others call a replica, such as that of a proxy. */
  via?: (url: string) => Promise<string>;
  variables?: Variables;
  onProgress: (message: string) => void;
}

export interface StackProcess {
  service: ServiceName | 'gateway';
  url: string;
  process: RunningProcess;
}

export interface Stack {
  url: string;
  variables: Variables;
  servers: Servers;
  databaseUrls: Record<ServiceName, string>;
  processes: StackProcess[];
  stop: () => Promise<void>;
}

/** Runs the five services, each in its own process, on real PostgreSQL, Redis and Kafka. */
export async function startStack(options: StackOptions): Promise<Stack> {
  const { folder, program, onProgress } = options;
  const stored = await folder.open({ kind: 'stack', demo: options.demo });
  const servers = await startServers({ folder: folder.path, onProgress, kafka: options.kafka });
  const processes: StackProcess[] = [];
  const stop = async (): Promise<void> => {
    await processes.find(({ service }) => service === 'gateway')?.process.stop();
    await Promise.all(processes.map(({ process }) => process.stop()));
    await servers.stop();
    await folder.close();
  };

  try {
    const databaseUrls = await servers.postgres.provision('railhead', SERVICES);
    const addresses = await planAddresses(options, options.replicas, options.via);
    const variables = {
      // The parts stop together, so nobody could move to another replica.
      RAILHEAD_STOP_NOTICE_SECONDS: '0',
      ...options.variables,
      ...stored,
      ...addresses.shared,
      RAILHEAD_REDIS_URL: servers.redis.url,
      RAILHEAD_KAFKA_BROKERS: servers.kafka.broker,
    };
    const serve = async (
      service: StackProcess['service'],
      url: string,
      own: Variables,
    ): Promise<void> => {
      const running = await startProcess({
        name: service,
        command: process.execPath,
        args: [...SERVER_FLAGS, program, 'serve', service],
        env: { ...variables, ...own },
        logFile: join(folder.path, 'logs', `${service}.log`),
        isReady: () => isServing(url),
      });
      processes.push({ service, url, process: running });
      onProgress(`${service} is ready`);
    };

    onProgress('Migrating the database');
    const databases = Object.fromEntries(
      SERVICES.map((name) => [serviceVariable(name, 'DATABASE_URL'), databaseUrls[name]]),
    );
    await execa(process.execPath, [program, 'migrate'], { env: databases });
    await allFinished(
      addresses.replicas.map(({ service, url, variables: own }) =>
        serve(service, url, {
          ...own,
          [serviceVariable(service, 'DATABASE_URL')]: databaseUrls[service],
        }),
      ),
    );
    await serve('gateway', addresses.gatewayUrl, addresses.gateway);
    await folder.announce(variables);
    return { url: addresses.gatewayUrl, variables, servers, databaseUrls, processes, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
