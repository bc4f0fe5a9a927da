import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { parseDocument } from 'yaml';
import { userApi, type OutputOf, type Rules, type ServiceName } from '#contracts';
import { DEMO_FOLDER } from '#feed';
import { ServiceClient, Settings } from '#platform';
import {
  DataFolder,
  freePort,
  SERVER_FLAGS,
  startStack,
  type RunningProcess,
  type Variables,
} from '#stack';
import { startStandalone } from '#testkit';

export type Buyer = OutputOf<typeof userApi.seedBuyers>[number];

export interface Setup {
  standalone?: boolean;
  replicas?: number;
}

interface Started {
  processes: RunningProcess[];
  databaseUrls?: Record<ServiceName, string>;
  stop: () => Promise<void>;
}

export const PROGRAM = fileURLToPath(new URL('../../apps/cli/main.js', import.meta.url));
const SEEDED_AT_ONCE = 10_000;

/** A fresh demo installation in a scratch folder. */
export class Installation {
  private readonly settings: Settings;
  readonly services: ServiceClient;

  private constructor(
    readonly scratch: string,
    readonly url: string,
    readonly variables: Variables,
    private readonly started: Started,
  ) {
    this.settings = new Settings(variables);
    this.services = new ServiceClient(this.settings);
  }

  static async start(setup: Setup): Promise<Installation> {
    const scratch = await mkdtemp(join(tmpdir(), 'railhead-bench-'));
    const folder = new DataFolder(join(scratch, 'data'));
    const port = await freePort();
    const variables = { RAILHEAD_TRUSTED_PROXIES: '127.0.0.1' };
    const start = setup.standalone ? startOneProcess : startServices;
    const started = await start(folder, port, variables, setup);
    return new Installation(
      scratch,
      `http://127.0.0.1:${port}`,
      (await folder.announced()) ?? {},
      started,
    );
  }

  get processes(): RunningProcess[] {
    return this.started.processes;
  }

  process(name: string): RunningProcess {
    const found = this.processes.find((each) => each.name === name);
    if (!found) throw new Error('This scenario needs the stack');
    return found;
  }

  databaseUrl(service: ServiceName): string {
    if (!this.started.databaseUrls) throw new Error('This scenario needs the stack');
    return this.started.databaseUrls[service];
  }

  /** Applies the demo's file with a year on sale, so that one train has enough runs to sell out. */
  async applyRules(selling: Partial<Rules['selling']> = {}): Promise<void> {
    const operator = parseDocument(await readFile(join(DEMO_FOLDER, 'operator.yaml'), 'utf8'));
    for (const [rule, value] of Object.entries({ presaleDays: 366, ...selling })) {
      operator.setIn(['rules', 'selling', rule], value);
    }
    const file = join(this.scratch, 'operator.yaml');
    await writeFile(file, operator.toString());
    await this.command('import', '--config', file);
  }

  async newBuyers(count: number): Promise<Buyer[]> {
    const buyers: Buyer[][] = [];
    for (let left = count; left > 0; left -= SEEDED_AT_ONCE) {
      const body = { count: Math.min(left, SEEDED_AT_ONCE), passengersEach: 3 };
      buyers.push(await this.services.call(userApi.seedBuyers, { body }, { timeoutMs: 120_000 }));
    }
    return buyers.flat();
  }

  /** A counter's sample, such as `bookings_total{outcome="booked"}`, summed over the replicas. */
  async metric(service: ServiceName, sample: string): Promise<number> {
    let sum = 0;
    for (const url of this.settings.serviceUrls[service]) {
      const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n');
      sum += Number(
        lines
          .find((line) => line.startsWith(`railhead_${sample} `))
          ?.split(' ')
          .at(-1) ?? 0,
      );
    }
    return sum;
  }

  /** Runs the `railhead` command, and throws with its output if it fails. */
  async command(...words: string[]): Promise<string> {
    return (
      await execa(process.execPath, [PROGRAM, ...words, '--data', join(this.scratch, 'data')])
    ).stdout;
  }

  async stop(): Promise<void> {
    await this.services.close();
    await this.started.stop();
    await rm(this.scratch, { recursive: true, force: true });
  }
}

async function startOneProcess(
  folder: DataFolder,
  port: number,
  variables: Variables,
): Promise<Started> {
  const site = { program: PROGRAM, nodeFlags: SERVER_FLAGS, folder, variables };
  const server = await startStandalone(site, port);
  return { processes: [server], stop: () => server.stop() };
}

async function startServices(
  folder: DataFolder,
  port: number,
  variables: Variables,
  setup: Setup,
): Promise<Started> {
  const { servers, processes, databaseUrls, stop } = await startStack({
    folder,
    demo: true,
    program: PROGRAM,
    host: '127.0.0.1',
    port,
    replicas: { ticket: setup.replicas },
    variables,
    onProgress: () => undefined,
  });
  return {
    processes: [
      ...processes.map((each) => each.process),
      servers.postgres,
      servers.redis,
      servers.kafka,
    ],
    databaseUrls,
    stop,
  };
}
