import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, type FileHandle } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { writePrivate } from './private-file.js';
import { tryLockFile } from './processes/file-lock.js';

export type Variables = Record<string, string>;

/** What a folder is for. Neither can change once it holds data. */
export interface Purpose {
  kind: 'standalone' | 'stack';
  demo: boolean;
}

interface Installation extends Purpose {
  secrets: Variables;
  /** Its data now lives with services. Starting it too would sell their seats again. */
  moved?: true;
}

const ROTATED_SECRETS = [
  'RAILHEAD_INTERNAL_KEY',
  'RAILHEAD_TOKEN_SECRET',
  'RAILHEAD_DOCUMENT_KEY',
  'RAILHEAD_SIGNING_KEY',
];
/** Fingerprints identify travellers in every service's data, so their key is for life. */
const SECRETS = [...ROTATED_SECRETS, 'RAILHEAD_FINGERPRINT_KEY'];

/** The keys in one setting, newest first. */
export function keysIn(setting = ''): string[] {
  return setting.split(',').map((key) => key.trim());
}

/** Where an installation on one machine keeps its data, its secrets and its lock. */
export class DataFolder {
  readonly path: string;
  private lock: FileHandle | undefined;

  constructor(path: string) {
    this.path = resolve(path);
  }

  /** Nothing for a folder that has never been used. */
  async installation(): Promise<Installation | undefined> {
    const stored = await this.read<Installation>('installation.json');
    const missing = stored && SECRETS.find((name) => !stored.secrets[name]);
    if (missing) throw new Error(`installation.json in ${this.path} has no ${missing}`);
    return stored;
  }

  async requireInstallation(): Promise<Installation> {
    const stored = await this.installation();
    if (!stored) throw new Error(`There is no installation in ${this.path}. Name one with --data`);
    return stored;
  }

  holdsData(): boolean {
    const names = ['installation.json', 'database', 'postgres'];
    return names.some((name) => existsSync(join(this.path, name)));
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
    if (stored.moved) throw new Error(`${this.path} has been moved to services, which now run it`);
    const mismatch = describeMismatch(stored, purpose);
    if (mismatch) throw new Error(`${this.path} ${mismatch}, or choose another folder with --data`);
    return { ...stored.secrets, RAILHEAD_DEMO: String(stored.demo) };
  }

  addNewKeys(): Promise<void> {
    return this.changeKeys((keys) => [randomText(32), ...keys]);
  }

  dropOldKeys(): Promise<void> {
    return this.changeKeys((keys) => keys.slice(0, 1));
  }

  async markMoved(): Promise<void> {
    await this.write('installation.json', { ...(await this.requireInstallation()), moved: true });
  }

  /** Ends every session, since the backup knows nothing of later logins and logouts. */
  async restoreFrom(backup: DataFolder): Promise<void> {
    const { kind, demo, secrets } = await backup.requireInstallation();
    secrets.RAILHEAD_TOKEN_SECRET = randomText(32);
    await rename(join(backup.path, 'database'), join(this.path, 'database'));
    await this.write('installation.json', { kind, demo, secrets });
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
    if (this.holdsData()) {
      throw new Error(`${this.path} has data but no installation.json, which holds its keys`);
    }
    const secrets = Object.fromEntries(SECRETS.map((name) => [name, randomText(32)]));
    if (purpose.demo) secrets.RAILHEAD_DEMO_PASSWORD = randomText(6);
    await this.write('installation.json', { ...purpose, secrets });
    return { ...purpose, secrets };
  }

  private async changeKeys(change: (keys: string[]) => string[]): Promise<void> {
    const stored = await this.requireInstallation();
    for (const name of ROTATED_SECRETS) {
      stored.secrets[name] = change(keysIn(stored.secrets[name])).join();
    }
    await this.write('installation.json', stored);
  }

  private async read<Content>(name: string): Promise<Content | undefined> {
    const file = join(this.path, name);
    return existsSync(file) ? (JSON.parse(await readFile(file, 'utf8')) as Content) : undefined;
  }

  private write(name: string, content: object): Promise<void> {
    return writePrivate(join(this.path, name), JSON.stringify(content, null, 2));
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
