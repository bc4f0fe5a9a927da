import { Argument, Command } from 'commander';
import { Installation, type Setup } from './load/installation.js';
import type { Measurement } from './load/measure.js';
import { formatPacking, runPacking } from './packing/index.js';
import { formatMeasurement } from './report.js';
import {
  measureCheckout,
  measureExpiry,
  measureRush,
  measureSingle,
  measureSoldOut,
  measureSpread,
} from './scenarios/booking.js';
import { measureSearch, measureWideSearch } from './scenarios/search.js';

interface Options extends Setup {
  orders?: number;
  feed?: string;
  json?: boolean;
}

interface Scenario extends Pick<Setup, 'selling'> {
  counts: string;
  measure: (installation: Installation, options: Options) => Promise<Measurement>;
}

const SCENARIOS: Record<string, Scenario> = {
  rush: { counts: 'orders', measure: measureRush },
  spread: { counts: 'orders', measure: measureSpread },
  single: { counts: 'orders', measure: measureSingle },
  'sold-out': { counts: 'refusals', measure: measureSoldOut },
  checkout: { counts: 'checkouts', measure: measureCheckout },
  search: { counts: 'searches', measure: measureSearch },
  'search-wide': { counts: 'searches', measure: measureWideSearch },
  expiry: { counts: 'expiries', measure: measureExpiry, selling: { paymentMinutes: 1 } },
};

async function run(name: string, options: Options): Promise<void> {
  const scenario = SCENARIOS[name];
  if (!scenario) {
    const report = runPacking();
    console.log(
      options.json ? JSON.stringify({ scenario: name, ...report }) : formatPacking(report),
    );
    return;
  }
  console.error('Starting Railhead and seeding buyers…');
  const installation = await Installation.start({ ...options, selling: scenario.selling });
  try {
    const measured = await scenario.measure(installation, options);
    console.log(formatMeasurement(name, scenario.counts, measured));
    console.log(`  audit: ${await installation.command('audit')}`);
    if (options.json) console.log(JSON.stringify({ scenario: name, ...measured }));
  } finally {
    await installation.stop();
  }
}

await new Command('npm run bench --')
  .description('Measures a fresh installation through its gateway, then audits it')
  .addArgument(
    new Argument('[scenario]').choices([...Object.keys(SCENARIOS), 'packing']).default('rush'),
  )
  .option('--standalone', 'one process, rather than the stack')
  .option('--replicas <count>', 'of the ticket service', Number)
  .option('--orders <count>', 'how many buyers are measured', Number)
  .option('--feed <path>', 'a GTFS feed to use in place of the generated national network')
  .option('--json', 'end with the figures as one line of JSON')
  .action(run)
  .parseAsync();
