import { groupBy, sumOf } from '#contracts';
import type { Soak } from './soak/soak.js';
import type { Trend } from './soak/trends.js';
import type { Trial } from './trial.js';

const EXAMPLES = 3;
const LONGEST_LINE = 300;

export function formatTrial({ seed, operations, calls, recoverySeconds, breaches }: Trial): string {
  const unknown = sumOf(Object.values(calls), (outcomes) => outcomes.unknown ?? 0);
  const done = Object.entries(calls).map(([name, outcomes]) => `${name} ${outcomes.done ?? 0}`);
  const verdict = breaches.length === 0 ? `passed, all well after ${recoverySeconds} s` : 'FAILED';
  return [
    `Seed ${seed} ${verdict}: ${operations} operations, ${unknown} with an unknown outcome`,
    `  done: ${done.sort().join(', ')}`,
    ...[...groupBy(breaches, ({ rule }) => rule)].flatMap(([rule, same]) => [
      `  ${rule} (${same.length})`,
      ...same
        .slice(0, EXAMPLES)
        .map(({ subject, detail }) => `    ${subject.slice(0, LONGEST_LINE)}: ${detail}`),
    ]),
  ].join('\n');
}

export type Coverage = Record<string, { alone: number; mixed: number; callsJudged: number }>;

/** How often each fault ran, and how many calls were held to a promise while it did. */
export function coverageOf(trials: Trial[], faults: string[]): Coverage {
  const ran = trials.flatMap((trial) => trial.faults);
  return Object.fromEntries(
    faults.map((fault) => {
      const own = ran.filter((each) => each.fault === fault);
      const mixed = own.filter(({ isMixed }) => isMixed).length;
      const callsJudged = sumOf(trials, ({ judged }) => judged[fault] ?? 0);
      return [fault, { alone: own.length - mixed, mixed, callsJudged }];
    }),
  );
}

export function formatCoverage(coverage: Coverage): string {
  const rows = Object.entries(coverage).map(([fault, { alone, mixed, callsJudged }]) =>
    row(fault, [alone, mixed, callsJudged || '']),
  );
  return [row('Fault', ['alone', 'mixed', 'calls judged']), ...rows].join('\n');
}

export function formatSoak({ memoryMb, backlogs }: Soak): string {
  const table = (title: string, trends: Trend[]): string[] => [
    row(title, ['first third', 'second', 'last']),
    ...trends.map(({ gauge, thirds, isFlat }) =>
      row(gauge, [...thirds, isFlat ? 'flat' : 'GROWING']),
    ),
  ];
  return [...table('Median memory, MB', memoryMb), ...table('Median backlog', backlogs)].join('\n');
}

function row(title: string, cells: (string | number)[]): string {
  return (title.padEnd(20) + cells.map((cell) => String(cell).padStart(14)).join('')).trimEnd();
}
