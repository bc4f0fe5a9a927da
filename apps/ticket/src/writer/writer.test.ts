import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { Admitter } from './admitter.js';
import { NOT_YET } from './command.js';
import { Lease } from './pool-locks.js';
import type { Request } from './request.js';
import { Writer } from './writer.js';

const POOL = { runId: 'run', seatClass: 'second' };
const SEATS = 8;
const metrics: any = { counter: () => ({ inc() {} }), histogram: () => ({ observe() {} }) };

async function turns(count: number) {
  for (let turn = 0; turn < count; turn++) await nextTurn();
}

/** A writer over one pool of seats, on which each step takes as many turns as `pause` says. */
function writerWith(pause: () => Promise<void>, isBusy: () => boolean) {
  const pool = { free: SEATS, tokens: SEATS };
  const bucket: any = {
    async take(buyers: unknown[]) {
      const granted = buyers.map(() => pool.tokens > 0 && pool.tokens-- > 0);
      await pause();
      return granted;
    },
    giveBack: (demands: unknown[]) => (pool.tokens += demands.length),
  };
  const locks: any = {
    take: async () => Object.assign(new Lease(), { covers: always(!isBusy()) }),
  };
  const committer: any = {
    async commit(requests: Request[]) {
      await pause();
      let isBehind = false;
      for (const request of requests) {
        const decide = () => request.command.decide(undefined as any, true);
        if (pool.free === 0) request.outcome = 'sold out';
        else request.outcome = request.admitted && !isBehind ? decide() : NOT_YET;
        isBehind ||= request.outcome === NOT_YET;
        request.tookSeats = request.outcome === 'sold';
        if (request.tookSeats) pool.free -= 1;
      }
      await pause();
    },
  };
  const admitter = new Admitter({ shelf() {} } as any, bucket, metrics);
  return { pool, bucket, writer: new Writer(admitter, locks, committer, metrics) };
}

const always = (value: boolean) => () => value;

test('seats go in order of arrival, and no token is lost, however the steps interleave', async () => {
  const buyers = fc.array(fc.record({ after: fc.nat(4), isRefused: fc.boolean() }), {
    minLength: 5,
    maxLength: 24,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(buyers, fc.infiniteStream(fc.nat(5)), async (arrivals, dice) => {
      const pause = () => turns(dice.next().value);
      const { pool, writer } = writerWith(pause, () => dice.next().value === 0);
      const answers = [];
      for (const { after, isRefused } of arrivals) {
        await turns(after);
        const decide = () => (isRefused ? 'refused' : 'sold');
        const sale = { pools: [POOL], demands: () => [{}], prepare: pause, decide };
        answers.push(writer.submit(sale));
      }
      const outcomes = await Promise.all(answers);
      const first = arrivals.flatMap(({ isRefused }, at) => (isRefused ? [] : at)).slice(0, SEATS);
      expect(outcomes.flatMap((outcome, at) => (outcome === 'sold' ? at : []))).toEqual(first);
      expect(pool.tokens).toBe(pool.free);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a token that comes back goes to one who was put off, not to a newcomer', async () => {
  const { pool, bucket, writer } = writerWith(() => turns(0), always(false));
  const admitted: string[] = [];
  const buy = (name: string) =>
    writer.submit({
      pools: [POOL],
      demands: () => [{}],
      prepare: () => admitted.push(name),
      decide: () => 'sold',
    } as any);
  Object.assign(pool, { free: 1, tokens: 0 });
  const newcomer = new Promise((resolve) => {
    const { giveBack } = bucket;
    // First called as the one without a token is put off.
    bucket.giveBack = () => {
      bucket.giveBack = giveBack;
      pool.tokens = 1;
      resolve(buy('newcomer'));
    };
  });

  expect(await Promise.all([buy('first'), newcomer])).toEqual(['sold', 'sold out']);
  expect(admitted).toEqual(['first']);
});
