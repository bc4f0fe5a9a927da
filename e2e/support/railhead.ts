import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { parse, stringify } from 'yaml';
import { INTERNAL_KEY_HEADER, encodeCall, serviceVariable } from '#contracts';
import type { ArgumentsOf, Endpoint, OutputOf, ServiceName } from '#contracts';
import { DEMO_FOLDER } from '#feed';
import { DataFolder, freePort, startStack } from '#stack';
import type { RunningProcess, Stack } from '#stack';
import { startStandalone, TestClock } from '#testkit';
import { Client } from './client.js';
import { sharedKafka } from './shared-kafka.js';

/** The `railhead` command as it is shipped. */
export const PROGRAM = fileURLToPath(new URL('../../dist/apps/cli/main.js', import.meta.url));
/** The same code in a few files, which starts in under half the time. */
export const BUNDLE = process.env.TEST_BUNDLE!;
export const ON_STACK = 'ON_STACK' in globalThis;

/** Every suite starts at this moment, a Monday, so that what is on sale never depends on the day. */
export const START = '2030-06-03T06:00:00+08:00';

interface Options {
  demo?: boolean;
  /** Edits a copy of the demo's operator file. */
  operator?: (file: any) => void;
  /** On the stack. Standalone has one of each. */
  replicas?: Partial<Record<ServiceName, number>>;
  /**
   * For a file that stops or kills Kafka, or needs the default namespace. Other files share one
   * broker. PostgreSQL and Redis are always the file's own.
   */
  ownKafka?: boolean;
  variables?: Record<string, string>;
  /** Off for a suite that plants faults. */
  auditAtEnd?: boolean;
}

/** The built product in its own processes: standalone, or the stack under `npm run test:stack`. */
export class Railhead {
  readonly scratch = mkdtempSync(join(tmpdir(), 'railhead-'));
  readonly data = join(this.scratch, 'data');
  readonly clock = new TestClock(join(this.scratch, 'clock'));
  url!: string;
  /** The running installation's settings and secrets. */
  variables!: Record<string, string>;
  stack?: Stack;
  private standalone?: RunningProcess;

  constructor(readonly options: Options = {}) {}

  async start() {
    const { demo = true, replicas, ownKafka } = this.options;
    const kafka = ON_STACK && !ownKafka ? sharedKafka() : undefined;
    const address = { host: '127.0.0.1', port: await freePort() };
    this.url = `http://${address.host}:${address.port}`;
    this.clock.set(START);
    const variables = {
      RAILHEAD_TRUSTED_PROXIES: '127.0.0.1',
      // The host's time zone must change nothing.
      TZ: 'America/Los_Angeles',
      ...(kafka && { RAILHEAD_NAMESPACE: `test${randomBytes(6).toString('hex')}` }),
      ...this.clock.variables,
      ...this.writeOperatorFile(),
      ...this.options.variables,
    };
    const folder = new DataFolder(this.data);
    if (ON_STACK) {
      const onProgress = () => undefined;
      this.stack = await startStack({
        ...address,
        folder,
        demo,
        replicas,
        variables,
        onProgress,
        kafka,
        program: BUNDLE,
      });
    } else {
      await folder.open({ kind: 'standalone', demo });
      await folder.close();
      cpSync(process.env.TEST_EMPTY_DATABASE!, join(this.data, 'database'), { recursive: true });
      const site = { program: BUNDLE, folder, variables };
      this.standalone = await startStandalone(site, address.port, demo);
    }
    this.variables = (await folder.announced())!;
  }

  async stop() {
    await (this.stack ?? this.standalone)?.stop();
    rmSync(this.scratch, { recursive: true, force: true });
  }

  /** Kills every service without warning, does `meanwhile`, and starts them again. */
  async crashAndRestart(meanwhile?: () => unknown) {
    const processes = this.stack?.processes.map((each) => each.process) ?? [this.standalone!];
    await Promise.all(processes.map((each) => each.kill()));
    await meanwhile?.();
    await Promise.all(processes.map((each) => each.restart()));
    this.variables = (await new DataFolder(this.data).announced())!;
  }

  client(token?: string) {
    return new Client(this.url, token);
  }

  /** Calls a service as another service would. */
  async internal<E extends Endpoint>(endpoint: E, input?: ArgumentsOf<E>): Promise<OutputOf<E>> {
    const { method, path, headers, body } = encodeCall(endpoint, input ?? {});
    headers[INTERNAL_KEY_HEADER] = this.variables.RAILHEAD_INTERNAL_KEY!;
    const client = new Client(this.urlsOf(endpoint.service)[0]!);
    const answer = await client.request(method, path, { headers, body });
    if (answer.status >= 400) throw new Error(`${path}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  urlsOf(service: ServiceName) {
    return this.variables[serviceVariable(service, 'URL')]!.split(',');
  }

  /** A counter, summed over a service's replicas and the counter's labels. */
  async metric(service: ServiceName, name: string) {
    const pages = await Promise.all(
      this.urlsOf(service).map(async (url) => (await fetch(`${url}/metrics`)).text()),
    );
    const samples = pages
      .join('\n')
      .matchAll(new RegExp(`^railhead_${name}(?:{.*})? (\\S+)$`, 'gm'));
    return [...samples].reduce((sum, [, value]) => sum + Number(value), 0);
  }

  /** Runs the `railhead` command on this installation. */
  command(...args: string[]) {
    return execa(process.execPath, [BUNDLE, ...args, '--data', this.data], {
      env: this.clock.variables,
      reject: false,
      all: true,
    });
  }

  logs() {
    const folder = join(this.data, 'logs');
    return readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .join('');
  }

  private writeOperatorFile() {
    if (!this.options.operator) return {};
    const operator = parse(readFileSync(join(DEMO_FOLDER, 'operator.yaml'), 'utf8'));
    this.options.operator(operator);
    const file = join(this.scratch, 'operator.yaml');
    writeFileSync(file, stringify(operator));
    return { RAILHEAD_OPERATOR_FILE: file };
  }
}

/** One installation for a test file. It must end with a clean audit, and no error logged. */
export function useRailhead(options: Options = {}) {
  const railhead = new Railhead(options);
  beforeAll(() => railhead.start(), 300_000);
  afterAll(async () => {
    try {
      if (options.auditAtEnd === false) return;
      expect(railhead.logs().match(/.*"level":"error".*/g) ?? []).toEqual([]);
      expect((await railhead.command('audit')).all).toMatch(
        /^Orders checked: \d+\. Breaches: 0\.$/,
      );
    } finally {
      await railhead.stop();
    }
  });
  return railhead;
}
