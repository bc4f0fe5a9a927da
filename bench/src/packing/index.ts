import { railhead, randomSeat, type Seller } from './sellers.js';
import { simulate, type Outcome } from './simulation.js';
import { timeSelection, type Timing } from './timing.js';
import { secondClass } from './trains.js';

const SIMULATED_SEATS = 1000;
const TIMED_SEATS = 1193;
const FILLS = [0, 0.5, 0.95];
/** Half of all orders are for one passenger. */
const PARTY_SIZES = [1, 1, 1, 1, 1, 2, 2, 2, 3, 4];

const SELLERS: Readonly<Record<string, Seller>> = {
  'random seat': randomSeat,
  'first fit': railhead('first-fit'),
  'fewest legs left': railhead('fewest-legs'),
  'tightest gap': railhead('tightest-gap'),
  'with seat changes': railhead('tightest-gap', { allowSeatChange: true }),
};

interface PackingReport {
  readonly strategies: readonly { name: string; singles: Outcome; parties: Outcome }[];
  readonly timings: readonly Timing[];
}

export function runPacking(): PackingReport {
  const layout = secondClass(SIMULATED_SEATS);
  return {
    strategies: Object.entries(SELLERS).map(([name, seller]) => ({
      name,
      singles: simulate(layout, [1], seller),
      parties: simulate(layout, PARTY_SIZES, seller),
    })),
    timings: FILLS.map((fill) => timeSelection(secondClass(TIMED_SEATS), fill)),
  };
}

function percent(share: number | null): string {
  return share === null ? '' : `${(share * 100).toFixed(1)}%`;
}

function table(header: string[], rows: string[][]): string {
  const widths = header.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}

/** The report as Markdown. */
export function formatPacking({ strategies, timings }: PackingReport): string {
  return [
    `Seat-legs sold on ${SIMULATED_SEATS} seats as a share of what per-leg counters sell, and requests refused although every leg had room.`,
    table(
      ['Strategy', 'Singles: sold', 'refused', 'Parties of 1-4: sold', 'refused', 'in one row'],
      strategies.map(({ name, singles, parties }) => [
        name,
        ...[
          singles.sold,
          singles.refusedWithRoom,
          parties.sold,
          parties.refusedWithRoom,
          parties.inOneRow,
        ].map(percent),
      ]),
    ),
    `Median time for a party of 1-9 on ${TIMED_SEATS} seats of one class.`,
    table(
      ['Seat-legs sold', 'Choose seats', 'Count'],
      timings.map(({ fill, selectMicroseconds, countMicroseconds }) => [
        percent(fill),
        `${selectMicroseconds.toFixed(1)} µs`,
        `${countMicroseconds.toFixed(1)} µs`,
      ]),
    ),
  ].join('\n\n');
}
