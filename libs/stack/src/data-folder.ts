import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile, type FileHandle } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { tryLockFile } from './processes/file-lock.js';

export type Variables = Record<string, string>;

/** What a folder is for. Neither can change once it holds data. */
export interface Purpose {
  kind: 'standalone' | 'stack';
  demo: boolean;
}

interface Installation extends Purpose {
  secrets: Variables;
}

const SECRETS = [
  'RAILHEAD_INTERNAL_KEY',
  'RAILHEAD_TOKEN_SECRET',
  'RAILHEAD_DOCUMENT_KEY',
  'RAILHEAD_FINGERPRINT_KEY',
  'RAILHEAD_SIGNING_KEY',
];

/** Where an installation on one machine keeps its data, its secrets and its lock. */
export class DataFolder {
  readonly path: string;
  private lock: FileHandle | undefined;

  constructor(path: string) {
    this.path = resolve(path);
  }

  /** Nothing for a folder that has never been used. */
  installation(): Promise<Installation | undefined> {
    return this.read('installation.json');
  }

  /** The operating system holds the lock, so it ends with the process however that ends. */
  async tryLock(): Promise<boolean> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    this.lock ??= await tryLockFile(join(this.path, 'lock'));
    if (this.lock) await rm(join(this.path, 'running.json'), { force: true });
    return this.lock !== undefined;
  }

  /** Locks the folder and returns its settings, making its secrets on first use. */
  async open(purpose: Purpose): Promise<Variables> {
    if (!(await this.tryLock())) throw new Error(`Railhead is already running on ${this.path}`);
    const stored = (await this.installation()) ?? (await this.install(purpose));
    const mismatch = describeMismatch(stored, purpose);
    if (mismatch) throw new Error(`${this.path} ${mismatch}, or choose another folder with --data`);
    return { ...stored.secrets, RAILHEAD_DEMO: String(stored.demo) };
  }

  /** Tells commands such as `railhead audit` how to reach the running services. */
  announce(variables: Variables): Promise<void> {
    return this.write('running.json', variables);
  }

  announced(): Promise<Variables | undefined> {
    return this.read('running.json');
  }

  async close(): Promise<void> {
    if (!this.lock) return;
    await rm(join(this.path, 'running.json'), { force: true });
    await this.lock.close();
    this.lock = undefined;
  }

  private async install(purpose: Purpose): Promise<Installation> {
    if (['database', 'postgres'].some((name) => existsSync(join(this.path, name)))) {
      throw new Error(`${this.path} has data but no installation.json, which holds its keys`);
    }
    const secrets = Object.fromEntries(SECRETS.map((name) => [name, randomText(32)]));
    if (purpose.demo) secrets.RAILHEAD_DEMO_PASSWORD = randomText(6);
    await this.write('installation.json', { ...purpose, secrets });
    return { ...purpose, secrets };
  }

  private async read<Content>(name: string): Promise<Content | undefined> {
    const file = join(this.path, name);
    return existsSync(file) ? (JSON.parse(await readFile(file, 'utf8')) as Content) : undefined;
  }

  /** Whole or not at all, and readable by the owner alone. */
  private async write(name: string, content: object): Promise<void> {
    const file = join(this.path, name);
    await writeFile(`${file}.new`, JSON.stringify(content, null, 2), { mode: 0o600, flush: true });
    await rename(`${file}.new`, file);
  }
}

function randomText(bytes: number): string {
  return randomBytes(bytes).toString('hex');
}

function describeMismatch(stored: Purpose, wanted: Purpose): string | undefined {
  if (stored.kind !== wanted.kind) {
    return stored.kind === 'stack'
      ? 'belongs to a stack. Run "railhead stack"'
      : 'belongs to a standalone server. Run "railhead start"';
  }
  if (stored.demo === wanted.demo) return undefined;
  return stored.demo
    ? 'holds the demo, and can never hold real sales. Add --demo'
    : 'holds real data, and can never hold the demo. Leave out --demo';
}
