import { join } from 'node:path';
import { execa } from 'execa';
import { ServiceClient, Settings } from '#platform';
import { DataFolder, type Stack, type Variables } from '#stack';
import { StripeStandIn, TestClock, type Site } from '#testkit';
import { writeOperatorFile } from './operator-file.js';
import type { Part } from './part.js';
import { startOneProcess, startServices, type Started } from './start.js';

const START = '2030-06-03T06:00:00+08:00';

/** The built product, with a clock that can be moved on and a payment provider of its own. */
export class Installation {
  private constructor(
    readonly scratch: string,
    private readonly site: Site,
    private readonly started: Started,
    readonly clock: TestClock,
    readonly provider: StripeStandIn,
  ) {}

  static async start(
    scratch: string,
    program: string,
    { standalone = false, nodeOptions = '' },
  ): Promise<Installation> {
    const clock = new TestClock(join(scratch, 'clock'));
    clock.set(START);
    const provider = new StripeStandIn({ keepsKeys: true });
    const operatorFile = join(scratch, 'operator.yaml');
    await writeOperatorFile(operatorFile);
    const variables: Variables = {
      ...clock.variables,
      ...(await provider.start()),
      RAILHEAD_OPERATOR_FILE: operatorFile,
      NODE_OPTIONS: `${String(clock.variables.NODE_OPTIONS)} ${nodeOptions}`,
      MEMORY_FOLDER: scratch,
    };
    const site = { program, variables, folder: new DataFolder(join(scratch, 'data')) };
    const started = await (standalone ? startOneProcess : startServices)(site);
    return new Installation(scratch, site, started, clock, provider);
  }

  get gatewayUrls(): string[] {
    return this.started.gatewayUrls;
  }

  get parts(): Part[] {
    return this.started.parts;
  }

  get stack(): Stack {
    if (!this.started.stack) throw new Error('This needs the stack, so leave out --standalone');
    return this.started.stack;
  }

  partsNamed(name: string): Part[] {
    return this.parts.filter((part) => part.name === name);
  }

  /** Read afresh, since standalone's inner ports change when it restarts. */
  async variables(): Promise<Variables> {
    return (await this.site.folder.announced()) ?? {};
  }

  async withServices<Result>(work: (services: ServiceClient) => Promise<Result>): Promise<Result> {
    const services = new ServiceClient(new Settings(await this.variables()));
    return work(services).finally(() => services.close());
  }

  /** What `railhead audit` prints when it fails, or nothing. */
  async audit(): Promise<string[]> {
    const words = [this.site.program, 'audit', '--data', this.site.folder.path];
    const { failed, all } = await execa(process.execPath, words, { reject: false, all: true });
    return failed ? all.split('\n') : [];
  }

  async stop(): Promise<void> {
    await this.started.stop();
    for (const { link } of this.parts) link?.close();
    this.provider.stop();
  }
}
