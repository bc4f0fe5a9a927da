// Loaded into each process of a soak. Garbage that V8 has had no reason to collect, and a young
// heap on its way to its fixed limit, both look like a leak from outside.
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getHeapSpaceStatistics } from 'node:v8';
import { isMainThread } from 'node:worker_threads';

const EVERY_MS = 30_000;
const MB = 2 ** 20;

function record(): void {
  globalThis.gc?.();
  const { rss, heapUsed, external } = process.memoryUsage();
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
  const megabytes = {
    live: Math.round((heapUsed + external) / MB),
    resident: Math.round((rss - (young?.physical_space_size ?? 0)) / MB),
  };
  const file = join(String(process.env.MEMORY_FOLDER), `memory-${process.pid}`);
  writeFileSync(`${file}.new`, JSON.stringify(megabytes));
  renameSync(`${file}.new`, file);
}

if (isMainThread) {
  record();
  setInterval(record, EVERY_MS).unref();
}
