import { jest } from '@jest/globals';
import { Problem } from '#contracts';
import { Log } from '../log.js';
import { Metrics } from '../metrics.js';
import { LogDigest } from './log-digest.js';
import { RequestLog } from './request-log.js';
import { Tracing } from './tracing.js';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

function rig(level = 'info') {
  const lines: any[] = [];
  const log = new Log('test', level, { write: (line) => lines.push(JSON.parse(line)) });
  const digest = new LogDigest(log);
  const requests = new RequestLog(log, digest, new Tracing(), new Metrics());
  const answer = (route: string, requestId: string, status: number, ms = 0) => {
    const visit = requests.begin(route, { requestId });
    jest.advanceTimersByTime(ms);
    requests.end(visit, status);
  };
  return { lines, digest, requests, answer };
}

it('logs a rush in a few lines that lose no id', () => {
  const { lines, answer } = rig();
  const ids = Array.from({ length: 450 }, (_, index) => `request-${index}`);
  for (const id of ids) answer('POST /orders', id, 201);
  jest.runAllTimers();
  expect(lines.map(({ count }) => count)).toEqual([200, 200, 50]);
  expect(lines.flatMap(({ requestIds }) => requestIds)).toEqual(ids);
});

it('logs a read only if it fails or is slow, up to the moment of stopping', () => {
  const { lines, digest, answer } = rig();
  answer('GET /trains', 'quick', 200);
  answer('GET /trains', 'refused', 400);
  answer('GET /trains', 'failed', 503);
  answer('GET /trains', 'slow', 200, 1200);
  digest.onApplicationShutdown();
  expect(lines).toMatchObject([
    { level: 'warn', msg: 'Failed', status: 503, requestIds: ['failed'] },
    { level: 'warn', msg: 'Answered slowly', slowestMs: 1200, requestIds: ['slow'] },
  ]);
});

it('logs every request at the debug level', () => {
  const { lines, answer } = rig('debug');
  answer('GET /trains', 'quick', 200, 7);
  expect(lines).toMatchObject([{ route: 'GET /trains', status: 200, ms: 7, requestId: 'quick' }]);
});

it("logs a fault at once with its id, without its query's values, and no refusal", () => {
  const { lines, requests } = rig();
  const visit = requests.begin('POST /accounts', { requestId: 'faulty' });
  requests.report(new Problem('forbidden'), visit);
  requests.report(Object.assign(new Error('broken'), { parameters: ['a document'] }), visit);
  expect(lines).toMatchObject([
    { level: 'error', requestId: 'faulty', cause: expect.stringContaining('Error: broken') },
  ]);
  expect(JSON.stringify(lines)).not.toContain('a document');
});
