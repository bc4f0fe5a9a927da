import { existsSync } from 'node:fs';
import { useScratch } from '../scratch.fixture.js';
import { startServers } from './start-servers.js';

const scratch = useScratch();

test('every missing tool is named before anything is made', async () => {
  process.env.PATH = scratch('empty');
  process.env.RAILHEAD_CACHE = scratch('cache');
  await expect(
    startServers({ folder: scratch('stack'), onProgress: () => undefined }),
  ).rejects.toThrow(/micromamba .*postgresql[^]*micromamba .*redis[^]*mvn .*Kafka[^]*java .*Kafka/);
  expect([scratch('stack'), scratch('cache')].filter(existsSync)).toEqual([]);
});
