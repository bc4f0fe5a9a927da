import { SECOND } from '#contracts';
import type { FaultName } from '../faults/catalogue.js';
import { overlap, type Attempt, type CallName, type History, type Span } from '../history.js';
import type { Window } from '../history.js';
import type { Breach } from './evidence.js';

const GOES_ON: Partial<Record<string, CallName[]>> = {
  'redis-down': ['book'],
  'kafka-down': ['book'],
  'pay-down': ['search', 'book'],
} satisfies Partial<Record<FaultName, CallName[]>>;

/** Faults that may fail or slow any call, whatever else is down. */
const ON_THE_WAY: string[] = [
  'kill-gateway',
  'kill-ticket',
  'kill-user',
  'stall-lock-holder',
  'lost-replies',
  'slow-links',
] satisfies FaultName[];
/** A breaker that a fault opened takes a second to try again. */
const AFTERMATH_MS = 2 * SECOND;
const QUICK_MS = 2 * SECOND;
/** A busy machine may shed some load, whatever is down. */
const MOST_SHED = 0.1;
/** So many bookings are never all refused by chance. */
const ENOUGH_BOOKINGS = 200;

type Sent = Attempt & { name: CallName };

export interface Availability {
  /** How many calls were held to a promise, by fault. */
  judged: Record<string, number>;
  breaches: Breach[];
}

/** Judges the calls made while a part was down, except those that another fault excuses. */
export function judgeAvailability(history: History): Availability {
  const sent = history.operations.flatMap(({ name, attempts }) =>
    attempts.map((attempt) => ({ ...attempt, name })),
  );
  const during = (down: Span, excuses: string[]): Sent[] => {
    const excused = history.windows
      .filter(({ fault }) => excuses.includes(fault))
      .map(({ from, to }) => ({ from, to: to + AFTERMATH_MS }));
    return sent.filter(
      (call) =>
        down.from <= call.from &&
        call.from < down.to &&
        !excused.some((each) => overlap(each, call)),
    );
  };

  const judged: Record<string, number> = {};
  const breaches: Breach[] = [];
  const note = ({ fault }: Window, rule: string, calls: Sent[], faults: string[]): void => {
    judged[fault] = (judged[fault] ?? 0) + calls.length;
    breaches.push(...faults.map((detail) => ({ rule, subject: `During ${fault}`, detail })));
  };
  for (const window of history.windows) {
    const { fault, down } = window;
    if (!down) continue;
    for (const name of GOES_ON[fault] ?? []) {
      const calls = during(down, [...ON_THE_WAY, 'postgres-down']).filter(
        (call) => call.name === name,
      );
      note(window, `${name} did not go on`, calls, [...failuresToGoOn(calls)]);
    }
    if (fault === 'postgres-down') {
      const calls = during(down, ['kill-gateway', 'lost-replies', 'slow-links']);
      note(window, 'no quick 503', calls, [...failuresToRefuse(calls, down)]);
    }
  }
  for (const { name } of sent.filter(({ status }) => status === 500)) {
    breaches.push({ rule: 'internal error', subject: name, detail: 'it was answered 500' });
  }
  return { judged, breaches };
}

function describe({ name, status, code, from, to }: Sent): string {
  return `${name} at ${from} got ${String(code ?? status ?? 'no answer')} after ${to - from} ms`;
}

function* failuresToGoOn(calls: Sent[]): Generator<string> {
  const failed = calls.filter(({ status }) => status === undefined || status >= 500);
  const shed = failed.filter(({ code }) => code === 'overloaded');
  const mayShed = shed.length <= calls.length * MOST_SHED;
  yield* failed.filter((call) => !(mayShed && shed.includes(call))).map(describe);
  if (calls.length >= ENOUGH_BOOKINGS && calls.every(({ code }) => code)) yield 'all were refused';
}

/** A search reads nothing, so the slowest one shows how much of a wait is the busy machine's. */
function* failuresToRefuse(calls: Sent[], down: Span): Generator<string> {
  const searches = calls.filter(({ name }) => name === 'search');
  const limitMs = QUICK_MS + Math.max(0, ...searches.map(({ from, to }) => to - from));
  for (const call of calls) {
    if (call.name === 'search' || call.code === 'idempotency_key_in_use') continue;
    const isSlow = Math.min(call.to, down.to) - call.from > limitMs;
    const isWrong = call.to <= down.to && !(call.status === 503 && call.retryAfter);
    if (isSlow || isWrong) yield describe(call);
  }
}
