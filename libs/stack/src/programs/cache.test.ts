import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { useScratch } from '../scratch.fixture.js';
import { fromCache } from './cache.js';

const scratch = useScratch();
const quiet = () => undefined;

beforeEach(() => {
  process.env.RAILHEAD_CACHE = scratch('cache');
});

function sourceRunning(script: string) {
  return fromCache({
    key: 'tool-1',
    title: 'the tool',
    need: { tool: 'sh', purpose: 'install the tool' },
    installer: (target) => ({
      command: 'sh',
      args: ['-c', `mkdir "$0" && cd "$0" && ${script}`, target, scratch('runs')],
    }),
  });
}

test('callers at the same time share one installation', async () => {
  const script = 'echo run >> "$1" && echo whole > program';
  const [first, second] = await Promise.all([
    sourceRunning(script).obtain(quiet),
    sourceRunning(script).obtain(quiet),
  ]);
  expect(second).toBe(first);
  expect(await readFile(join(first, 'program'), 'utf8')).toBe('whole\n');
  expect(await readFile(scratch('runs'), 'utf8')).toBe('run\n');
});

test('an installation shows progress, and later needs no tool', async () => {
  const messages: string[] = [];
  await sourceRunning('true').obtain((message) => messages.push(message));
  expect(messages[0]).toMatch(/^Installing the tool into/);
  expect(messages.at(-1)).toMatch(/^Installed the tool/);
  expect(sourceRunning('true').needs).toEqual([]);
});

test('an interrupted installation leaves nothing in the next', async () => {
  await expect(
    sourceRunning('touch half && echo cut off && kill -9 $$').obtain(quiet),
  ).rejects.toThrow(/Installing the tool failed[^]*cut off/);
  expect(await readdir(await sourceRunning('touch whole').obtain(quiet))).toEqual(['whole']);
});
