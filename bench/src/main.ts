import { Argument, Command } from 'commander';
import { itemAt } from '#timetable';
import { Installation, type Setup } from './load/installation.js';
import type { Measurement, Runs } from './load/measure.js';
import { measureTimetable } from './national/index.js';
import { formatOverload, measureOverload } from './overload/index.js';
import { formatPacking, runPacking } from './packing/index.js';
import { formatMeasurement, formatTimetable } from './report.js';
import {
  measureCheckout,
  measureRush,
  measureSingle,
  measureSoldOut,
  measureSpread,
  type Size,
} from './scenarios/booking.js';
import { measureCancelRun } from './scenarios/cancel-run.js';
import { measureExpiry } from './scenarios/expiry.js';
import { measureSearch, measureWideSearch } from './scenarios/search.js';
import { formatWide, measureWide } from './wide/index.js';

interface Options extends Setup, Size {
  runs: number;
  feed?: string;
  json?: boolean;
}

interface Result {
  text: string;
  figures: object;
}

type Scenario = (installation: Installation, options: Options) => Promise<Result>;

function rateOf(
  counts: string,
  measure: (installation: Installation, options: Options) => Runs,
): Scenario {
  return async (installation, options) => {
    const runs: Measurement[] = [];
    for await (const run of measure(installation, options)) {
      if (runs.push(run) >= options.runs) break;
    }
    const rates = runs.map(({ perSecond }) => perSecond);
    const median = itemAt(
      runs.sort((one, other) => one.perSecond - other.perSecond),
      runs.length >> 1,
    );
    const ofRuns = runs.length > 1 ? `\n  the median run of: ${rates.join(', ')}` : '';
    return { text: formatMeasurement(counts, median) + ofRuns, figures: { ...median, rates } };
  };
}

const SCENARIOS: Record<string, Scenario> = {
  rush: rateOf('orders', measureRush),
  spread: rateOf('orders', measureSpread),
  single: rateOf('orders', measureSingle),
  'sold-out': rateOf('refusals', measureSoldOut),
  checkout: rateOf('checkouts', measureCheckout),
  search: rateOf('searches', measureSearch),
  'search-wide': rateOf('searches', measureWideSearch),
  expiry: rateOf('expiries', measureExpiry),
  'cancel-run': rateOf('refunds', measureCancelRun),
  overload: async (installation, options) => {
    const figures = await measureOverload(installation, options);
    return { text: formatOverload(figures), figures };
  },
  wide: async (installation) => {
    const figures = await measureWide(installation);
    return { text: formatWide(figures), figures };
  },
  timetable: async (installation, options) => {
    const figures = await measureTimetable(installation, options);
    return { text: formatTimetable(figures), figures };
  },
};

const ON_NATIONAL_NETWORK = ['search-wide', 'timetable'];

async function runAndAudit(scenario: Scenario, options: Options): Promise<Result> {
  console.error('Starting Railhead and preparing the load…');
  const installation = await Installation.start(options);
  try {
    await installation.applyRules();
    const result = await scenario(installation, options);
    console.log(result.text);
    console.log(`  audit: ${await installation.command('audit')}`);
    return result;
  } finally {
    await installation.stop();
  }
}

function simulatePacking(): Result {
  const figures = runPacking();
  const text = formatPacking(figures);
  console.log(text);
  return { text, figures };
}

async function run(name: string, options: Options, command: Command): Promise<void> {
  if (options.feed && !ON_NATIONAL_NETWORK.includes(name)) command.error(`${name} takes no --feed`);
  const scenario = SCENARIOS[name];
  const { figures } = scenario ? await runAndAudit(scenario, options) : simulatePacking();
  if (options.json) console.log(JSON.stringify({ scenario: name, ...figures }));
}

await new Command('npm run bench --')
  .description('Measures a fresh installation through its gateway, then audits it')
  .addArgument(
    new Argument('[scenario]').choices([...Object.keys(SCENARIOS), 'packing']).default('rush'),
  )
  .option('--standalone', 'one process, rather than the stack')
  .option('--replicas <count>', 'of the ticket service', Number)
  .option('--orders <count>', 'how many buyers are measured', Number)
  .option('--stored <count>', 'how many orders to store before a rush', Number)
  .option('--runs <count>', 'measure so many times, and report the median', Number, 1)
  .option(
    '--feed <path>',
    `for ${ON_NATIONAL_NETWORK.join(' and ')}, in place of their own network`,
  )
  .option('--json', 'end with the figures as one line of JSON')
  .action(run)
  .parseAsync();
