import { randomUUID } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { findOrInstall } from '#stack';

export interface Load {
  requests: string[];
  connections: number;
  /** Repeats the requests for this long. Otherwise each is sent once. */
  loopSeconds?: number;
  /** Pays for each order that it books. */
  checkout?: boolean;
  onStart?: () => void;
}

export interface LoadResult {
  answers: number;
  /** Answers of 400 and above. */
  refusals: number;
  /** Requests that got no answer. */
  failures: number;
  p50Ms: number;
  p99Ms: number;
  /** From the first request to the last, by `performance.now()`. */
  startedAt: number;
  endedAt: number;
}

const MAX_SECONDS = 300;
const SCRIPTS = new URL('../../../bench/src/load/', import.meta.url);

/** Sends prepared requests with wrk, on one thread, each connection waiting for its answer. */
export async function sendLoad(url: string, scratch: string, load: Load): Promise<LoadResult> {
  const wrk = await findOrInstall({
    program: 'wrk',
    condaPackage: 'wrk',
    onProgress: console.error,
  });
  const file = join(scratch, randomUUID());
  const names = load.checkout ? ['requests.lua', 'checkout.lua'] : ['requests.lua'];
  const scripts = await Promise.all(names.map((name) => readFile(new URL(name, SCRIPTS), 'utf8')));
  await writeFile(`${file}.lua`, scripts.join('\n'));
  await writeFile(file, load.requests.join('\f'));

  const child = execa(wrk, [
    ...['--threads', '1', '--connections', String(load.connections), '--timeout', '20s'],
    ...['--duration', `${load.loopSeconds ?? MAX_SECONDS}s`, '--script', `${file}.lua`],
    ...[url, '--', file, load.loopSeconds ? 'loop' : 'once'],
  ]);
  let startedAt = 0;
  let summary = '{}';
  for await (const line of child) {
    if (line === 'started') {
      startedAt = performance.now();
      load.onStart?.();
    }
    if (line === 'finished') child.kill('SIGINT');
    if (line.startsWith('{')) summary = line;
  }
  const endedAt = performance.now();
  await rm(file);
  return {
    ...(JSON.parse(summary) as Omit<LoadResult, 'startedAt' | 'endedAt'>),
    startedAt,
    endedAt,
  };
}
