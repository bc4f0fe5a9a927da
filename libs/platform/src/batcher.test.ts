import { setTimeout as sleep } from 'node:timers/promises';
import { Batcher } from './batcher.js';

test('calls that arrive while a batch runs form the next, and each gets its own result', async () => {
  const batches: number[][] = [];
  const late: Promise<number>[] = [];
  const batcher = new Batcher(async (items: number[]) => {
    if (batches.push(items) === 1) late.push(batcher.add(3), batcher.add(4), batcher.add(5));
    await sleep(5);
    return items.map((item) => item * 10);
  }, 2);
  expect(await Promise.all([batcher.add(1), batcher.add(2)])).toEqual([10, 20]);
  expect(await Promise.all(late)).toEqual([30, 40, 50]);
  expect(batches).toEqual([[1, 2], [3, 4], [5]]);
});

test('a batch that fails rejects its own calls only', async () => {
  const batcher = new Batcher(async (items: string[]) => {
    if (items.includes('bad')) throw new Error('refused');
    return items;
  }, 1);
  const results = await Promise.allSettled([batcher.add('bad'), batcher.add('good')]);
  expect(results).toMatchObject([{ status: 'rejected' }, { value: 'good' }]);
});
