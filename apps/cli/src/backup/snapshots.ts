import { randomUUID } from 'node:crypto';
import { cp, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fastify } from 'fastify';
import { request } from 'undici';
import type { EmbeddedDatabase, Running } from '#platform';
import type { DataFolder } from '#stack';

const KEYS = 'installation.json';
const DATABASE = 'database';
/** All that a standalone installation keeps. */
export const CONTENTS = [KEYS, DATABASE];

export function snapshotFolder(folder: DataFolder): string {
  return join(folder.path, 'snapshot');
}

/** Only the server can hold back its checkpoints, so `railhead backup` asks it for a copy. */
export async function offerSnapshots(
  folder: DataFolder,
  database: EmbeddedDatabase,
): Promise<Running & { url: string }> {
  const server = fastify();
  const secretPath = `/${randomUUID()}`;
  server.post(secretPath, async () => {
    const target = snapshotFolder(folder);
    await mkdir(target, { mode: 0o700 });
    // Keys first, since old ones may be retired at any time.
    await cp(join(folder.path, KEYS), join(target, KEYS));
    await database.copy(join(folder.path, DATABASE), join(target, DATABASE));
    return {};
  });
  const origin = await server.listen({ host: '127.0.0.1', port: 0 });
  return { url: origin + secretPath, stop: () => server.close() };
}

export async function takeSnapshot(url: string): Promise<void> {
  // The answer comes when the copy is made, which for a large database outlasts the usual timeout.
  const { statusCode, body } = await request(url, { method: 'POST', headersTimeout: 0 });
  if (statusCode === 200) return body.dump();
  const { message } = (await body.json()) as { message: string };
  throw new Error(`The server could not copy its database: ${message}`);
}
