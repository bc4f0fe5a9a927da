import { currencyDigits } from '#contracts';
import { ZoneFares } from '#fares';
import { itemAt, type TimetableData, type TrainData } from '#timetable';

/** Past this many, routes are no help as a filter. */
const MOST_TRAIN_TYPES = 100;

/** A commented operator file that sells every train of a timetable as it stands. */
export function draftOperatorFile(timetable: TimetableData): string {
  const timeZone = timetable.routes[0]?.timeZone ?? 'UTC';
  const feedCurrency = timetable.zoneFares[0]?.currency;
  const currency = feedCurrency ?? (timeZone === 'Asia/Shanghai' ? 'CNY' : 'USD');
  const minorUnits = (count: number): number => count / 10 ** currencyDigits(currency);
  const hasDistances = timetable.trains.every(({ km }) => km.at(-1) !== km[0]);

  return `# Your railway, as Railhead sells it. docs/operator-file.md explains every setting.
# A feed says nothing of seats, so check the carriages and fares below before you open sales.

name: My Railway
# contact: How passengers reach you
# terms: Your conditions of carriage, or their URL
currency: ${currency} # ${feedCurrency ? "From the feed's fares." : 'A guess: the feed names none.'}
timeZone: ${timeZone}
# phoneRegion: US # The country of phone numbers typed without a country code.
# documentTypes: [passport] # Every type is accepted unless you list some.

# Passengers can't pay online until you name a provider.
# paymentProviders: [stripe]
# WARNING: the sandbox takes no money, so anyone can have a ticket for nothing. For trials only.
# paymentProviders: [sandbox]

classes:
  standard: { en: Standard class }

# A pattern is one row from window to window, with | for the aisle.
carriages:
  coach: { kind: seats, seatClass: standard, pattern: AB|CD, rows: 18 }

# Carriages are numbered from 1, in this order.
sets:
  six-car: [coach, coach, coach, coach, coach, coach]

# These prices are placeholders.
tariffs:
  standard:
    classes:
      standard: { base: ${minorUnits(200)}${hasDistances ? `, perKm: ${minorUnits(10)}` : ''} }
    roundTo: ${minorUnits(10)}

# A train takes each setting from the first rule that matches it and gives one.
# A rule matches train numbers, as in trains: ['G*'], or the feed's route ids.
trains:
${['- set: six-car', ...tariffRules(timetable, currency), ...typeRules(timetable)].map((line) => `  ${line}`).join('\n')}

# Every rule that isn't given here keeps its default, which follows China Railway.
rules:
  selling:
    presaleDays: 15 # Today included.
    releaseTime: '08:00' # When a new day goes on sale.
    stopSellingMinutes: 25
    paymentMinutes: 10
  refund:
    minimumFee: ${minorUnits(200)}
    roundTo: ${minorUnits(50)}
`;
}

function tariffRules({ trains, routes, zoneFares }: TimetableData, currency: string): string[] {
  const feedFares = new ZoneFares(zoneFares, currency);
  const routeOf = (train: TrainData): string => itemAt(routes, train.route).id;
  const hasFeedFare = (train: TrainData): boolean => {
    const from = { code: '', km: 0, fareZone: train.fareZones?.[0] };
    const to = { ...from, fareZone: train.fareZones?.at(-1) };
    return feedFares.onRoute(routeOf(train))?.(from, to) !== undefined;
  };
  const unpriced = new Set(trains.filter((train) => !hasFeedFare(train)).map(routeOf));
  if (trains.every((train) => unpriced.has(routeOf(train)))) return ['- tariff: standard'];
  const note = "# A train without a tariff is sold at the feed's own fares.";
  if (unpriced.size === 0) return [note, '# - tariff: standard'];
  return [note, `- { routes: [${[...unpriced].map(exactPattern).join(', ')}], tariff: standard }`];
}

function typeRules({ routes }: TimetableData): string[] {
  if (routes.length > MOST_TRAIN_TYPES) return [];
  return routes.map(
    ({ id, name }) =>
      `- { routes: [${exactPattern(id)}], type: ${JSON.stringify((name || id).slice(0, 200))} }`,
  );
}

function exactPattern(name: string): string {
  return JSON.stringify(name.replace(/[\\*?[\]{}()|+"]/g, '\\$&'));
}
