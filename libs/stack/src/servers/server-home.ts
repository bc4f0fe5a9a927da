import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writePrivate } from '../private-file.js';

/** One server's private folder, and its log. */
export interface ServerHome {
  readonly folder: string;
  readonly logFile: string;
}

export async function makeHome(stackFolder: string, server: string): Promise<ServerHome> {
  const folder = join(stackFolder, server);
  const logs = join(stackFolder, 'logs');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await mkdir(logs, { recursive: true, mode: 0o700 });
  return { folder, logFile: join(logs, `${server}.log`) };
}

/** The password in a file, generated on first use. */
export async function keptPassword(path: string): Promise<string> {
  if (!existsSync(path)) await writePrivate(path, randomBytes(24).toString('hex'));
  return (await readFile(path, 'utf8')).trim();
}
