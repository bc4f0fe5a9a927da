import { groupBy, type ImportReport, type Operator } from '#contracts';
import { Products, trainMatcher, type TrainName } from '#fares';
import { itemAt, type TimetableData } from '#timetable';
import type { Feed } from '../gtfs/read-feed.js';
import { errorAt, parseOperatorFile } from '../operator/parse-operator-file.js';
import { expiryOf } from './expiry.js';
import { quotaFaults, type TrainOnSale } from './quota-faults.js';
import { unknownStationCodes } from './unknown-stations.js';

const NO_FEED = { stations: 0, trains: 0, skipped: [], firstDate: null, lastDate: null };
const NO_FINDINGS = { unsellableTrains: [], unknownStationCodes: [] };
const NEEDS_FEED = 'There is no timetable, so nothing is on sale. Run "railhead import FEED".';
const NEEDS_OPERATOR_FILE =
  'There is no operator file to give the trains seats and fares, so nothing is on sale. ' +
  'Write one with "railhead init FEED", then run "railhead import --config operator.yaml".';

type Findings = Pick<ImportReport, 'unsellableTrains' | 'unknownStationCodes' | 'warnings'>;

export interface Review {
  /** All that can be said without an installation. */
  report: Omit<ImportReport, 'soldRuns' | 'changed'>;
  operator: Operator | undefined;
  /** Also among the report's warnings. */
  expiry: string | undefined;
}

/** What a feed and an operator file would sell together. Throws an `OperatorFileError`. */
export function reviewFiles(
  feed: Feed | undefined,
  operatorFile: string | undefined,
  now: number,
): Review {
  const operator = operatorFile === undefined ? undefined : parseOperatorFile(operatorFile);
  const expiry = feed && expiryOf(feed.data, feed.report, now);
  const findings =
    feed && operatorFile && operator
      ? match(feed.data, operator, operatorFile)
      : { ...NO_FINDINGS, warnings: [feed ? NEEDS_OPERATOR_FILE : NEEDS_FEED] };
  const warnings = expiry ? [expiry, ...findings.warnings] : findings.warnings;
  return { report: { ...(feed?.report ?? NO_FEED), ...findings, warnings }, operator, expiry };
}

function match(data: TimetableData, operator: Operator, operatorFile: string): Findings {
  const products = new Products(operator, data.zoneFares);
  const onSale: TrainOnSale[] = [];
  const unsellableTrains: Findings['unsellableTrains'] = [];
  for (const train of trainNames(data)) {
    const product = products.forTrain(train);
    const { trainNumber } = train;
    if ('refusal' in product) unsellableTrains.push({ trainNumber, reason: product.reason });
    else onSale.push({ ...train, product });
  }

  const faults = [...quotaFaults(operator, onSale)].map(([index, message]) => ({
    path: ['quotas', index],
    message,
  }));
  if (faults.length > 0) throw errorAt(operatorFile, faults);
  return {
    unsellableTrains,
    unknownStationCodes: unknownStationCodes(operator, data),
    warnings: warningsOf(operator, onSale),
  };
}

function trainNames({ trains, routes }: TimetableData): TrainName[] {
  const namesakes = groupBy(trains, ({ number, route }) => `${route} ${number}`);
  return [...namesakes.values()]
    .map((group) => itemAt(group, 0))
    .map(({ number, route }) => ({ trainNumber: number, route: itemAt(routes, route).id }));
}

function warningsOf({ quotas, paymentProviders }: Operator, onSale: TrainName[]): string[] {
  if (onSale.length === 0) return ['No train can be sold with this operator file.'];
  const warnings = quotas.flatMap((quota, index) =>
    onSale.some(trainMatcher(quota)) ? [] : `quotas[${index}] matches no train that is on sale.`,
  );
  if (paymentProviders.length > 0) return warnings;
  return [
    ...warnings,
    "The operator file has no paymentProviders, so passengers can't pay online.",
  ];
}
