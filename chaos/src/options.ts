import { Command, InvalidArgumentError, Option } from 'commander';
import { PLANTS, type PlantName } from './plants/plants.js';

export interface Options {
  seed: number;
  seeds?: number[];
  operations: number;
  faults?: string;
  standalone?: boolean;
  plant?: PlantName;
  soak?: number;
  json?: boolean;
}

const MOST_SEEDS = 1000;

function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(text);
}

function range(text: string): number[] {
  const [first = 0, last = first] = text.split('-').map(wholeNumber);
  if (last < first || last - first >= MOST_SEEDS) {
    throw new InvalidArgumentError(`Give a range of up to ${MOST_SEEDS}, such as 1-20.`);
  }
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

export function readOptions(): Options {
  return new Command('npm run chaos --')
    .description('Sells tickets under faults on a fresh installation, then checks every promise')
    .option('--seed <number>', "decides the faults and the clients' choices", wholeNumber, 1)
    .addOption(
      new Option('--seeds <first-last>', 'several in turn on one installation, until one fails')
        .argParser(range)
        .conflicts('seed'),
    )
    .option('--operations <count>', 'the least for each seed', wholeNumber, 10_000)
    .option('--faults <steps>', "in place of the seed's, as in kill-ticket+redis-down,lost-replies")
    .option('--standalone', 'one process, rather than the stack')
    .addOption(
      new Option('--plant <bug>', 'put in a bug, which must make the run fail')
        .choices(Object.keys(PLANTS))
        .conflicts('standalone'),
    )
    .addOption(
      new Option('--soak <minutes>', 'a steady load with no faults, watching memory and backlogs')
        .argParser(wholeNumber)
        .conflicts(['seeds', 'operations', 'faults', 'standalone', 'plant']),
    )
    .option('--json', 'end with the results as one line of JSON')
    .parse()
    .opts();
}

export function commandToRepeat(seed: number, options: Options): string {
  const { operations, faults, standalone, plant, soak } = options;
  const words = [
    `--seed ${seed}`,
    soak ? `--soak ${soak}` : `--operations ${operations}`,
    faults && `--faults ${faults}`,
    standalone && '--standalone',
    plant && `--plant ${plant}`,
  ];
  return `npm run chaos -- ${words.filter(Boolean).join(' ')}`;
}
