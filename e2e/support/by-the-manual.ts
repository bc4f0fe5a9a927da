import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { SERVICES, serviceVariable, type ServiceName } from '#contracts';
import {
  DataFolder,
  findOrInstall,
  freePort,
  isServing,
  planAddresses,
  startProcess,
} from '#stack';
import type { RunningProcess, Servers, Variables } from '#stack';
import { BUNDLE, Railhead, START } from './railhead.js';

const MANUAL = readFileSync(new URL('../../docs/backup.md', import.meta.url), 'utf8');

/** The command in docs/backup.md that ends with these words. */
export function documented(ending: string) {
  const blocks = [...MANUAL.matchAll(/```sh\n(.*?)```/gs)];
  const lines = blocks.flatMap(([, block]) => block!.split('\n')).map((line) => line.trim());
  const command = lines.find((line) => line.endsWith(ending));
  if (!command) throw new Error(`The manual has no command that ends "${ending}"`);
  return command;
}

/** An installation that is started and looked after from a shell, always at one address. */
export class ByTheManual {
  /** Gives the other helpers this installation's address, keys and clock. */
  readonly railhead = new Railhead();
  readonly running = new Map<string, RunningProcess>();
  private readonly address = { host: '127.0.0.1', port: 0 };
  private shellSettings: Variables = {};
  private replicas: Awaited<ReturnType<typeof planAddresses>>['replicas'] = [];

  async prepare() {
    this.address.port = await freePort();
    this.railhead.url = `http://${this.address.host}:${this.address.port}`;
    this.railhead.clock.set(START);
    mkdirSync(this.path('bin'));
    const script = `#!/bin/sh\nexec "${process.execPath}" "${BUNDLE}" "$@"\n`;
    writeFileSync(this.path('bin/railhead'), script, { mode: 0o755 });
    // The tools must be as new as the server.
    const wanted = { program: 'initdb', condaPackage: 'postgresql=18', onProgress: () => {} };
    const tools = dirname(realpathSync(await findOrInstall(wanted)));
    this.shellSettings = {
      ...this.railhead.clock.variables,
      PATH: [this.path('bin'), tools, process.env.PATH].join(delimiter),
      RAILHEAD_TRUSTED_PROXIES: '127.0.0.1',
      RAILHEAD_STOP_NOTICE_SECONDS: '0',
    };
  }

  path(name: string) {
    return join(this.railhead.scratch, name);
  }

  /** Answers with what the command printed. */
  async run(command: string) {
    return (await this.shell(command)).all;
  }

  async refusal(command: string, variables?: Variables) {
    const { exitCode, all } = await this.shell(command, variables).catch((error) => error);
    expect({ exitCode, all }).toMatchObject({ exitCode: 1 });
    return all;
  }

  async startStandalone(data: string) {
    const folder = new DataFolder(this.path(data));
    const args = ['start', '--demo', '--data', folder.path, '--port', String(this.address.port)];
    await this.start('standalone', args, {}, async () => (await folder.announced()) !== undefined);
    this.railhead.variables = (await folder.announced())!;
  }

  /** Gives the shell the settings of services on these servers. */
  async useServices({ postgres, redis, kafka }: Servers, keys: Variables) {
    const databases = await postgres.provision('railhead', SERVICES);
    const { shared, replicas } = await planAddresses(this.address);
    const { hostname, port, username, password } = new URL(postgres.url);
    this.replicas = replicas;
    this.set({
      ...keys,
      ...shared,
      ...{ PGHOST: hostname, PGPORT: port, PGUSER: username, PGPASSWORD: password },
      RAILHEAD_DEMO: 'true',
      RAILHEAD_NAMESPACE: randomUUID(),
      RAILHEAD_REDIS_URL: redis.url,
      RAILHEAD_KAFKA_BROKERS: kafka.broker,
    });
    for (const name of SERVICES) this.set({ [databaseSetting(name)]: databases[name] });
    this.railhead.variables = { ...keys, ...shared };
  }

  useDatabase(database: string) {
    for (const name of SERVICES.map(databaseSetting)) {
      this.set({ [name]: new URL(`/${database}`, this.shellSettings[name]).href });
    }
  }

  set(variables: Variables) {
    Object.assign(this.shellSettings, variables);
  }

  async startServices() {
    const gateway = {
      service: 'gateway',
      url: this.railhead.url,
      variables: { RAILHEAD_PORT: String(this.address.port) },
    };
    await Promise.all(
      [...this.replicas, gateway].map(({ service, url, variables }) =>
        this.start(service, ['serve', service], variables, () => isServing(url)),
      ),
    );
  }

  async stop() {
    await Promise.all([...this.running.values()].map((each) => each.stop()));
    this.running.clear();
  }

  private async start(
    name: string,
    args: string[],
    own: Variables,
    isReady: () => Promise<boolean>,
  ) {
    const started = await startProcess({
      name,
      command: process.execPath,
      args: [BUNDLE, ...args],
      env: { ...this.shellSettings, ...own },
      logFile: join(this.railhead.data, 'logs', `${name}.log`),
      isReady,
    });
    this.running.set(name, started);
  }

  private shell(command: string, variables?: Variables) {
    const env = { ...this.shellSettings, ...variables };
    return execa('sh', ['-c', command], { cwd: this.railhead.scratch, env, all: true });
  }
}

const databaseSetting = (service: ServiceName) => serviceVariable(service, 'DATABASE_URL');
