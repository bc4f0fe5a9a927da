import type { TrainOffer } from '#contracts';

const QUARTER_HOURS = 6;

export function hasSeats({ classes }: TrainOffer, seatClasses: readonly string[] = []): boolean {
  return classes.some(
    (offer) => offer.remainingWithSeatChange > 0 && allows(seatClasses, [offer.seatClass]),
  );
}

function allows(chosen: readonly string[], values: readonly string[]): boolean {
  return chosen.length === 0 || values.some((value) => chosen.includes(value));
}

/** Each filter's name in the URL, and the values by which a train passes it. */
const FACETS = {
  leaves: ({ departsAt }) => {
    const hour = Number(departsAt.slice(11, 13));
    return [String(hour - (hour % QUARTER_HOURS))];
  },
  type: ({ type }) => [type],
  class: ({ classes }) => classes.map(({ seatClass }) => seatClass),
  fromStation: ({ from }) => [from.code],
  toStation: ({ to }) => [to.code],
} satisfies Record<string, (train: TrainOffer) => string[]>;

export type Facet = keyof typeof FACETS;
export const FILTER_NAMES = [...Object.keys(FACETS), 'available'];

export const SORTS = {
  departure: ({ departsAt }) => Date.parse(departsAt),
  arrival: ({ arrivesAt }) => Date.parse(arrivesAt),
  duration: ({ durationMinutes }) => durationMinutes,
  fare: ({ classes }, seatClasses) =>
    Math.min(
      ...classes.filter((offer) => allows(seatClasses, [offer.seatClass])).map(({ fare }) => fare),
    ),
} satisfies Record<string, (train: TrainOffer, seatClasses: string[]) => number>;

export type Sort = keyof typeof SORTS;

export function sortOf(url: URLSearchParams): Sort {
  const sort = url.get('sort') ?? '';
  return Object.hasOwn(SORTS, sort) ? (sort as Sort) : 'departure';
}

/** The trains that pass the URL's filters, in its order. */
export function sift(trains: readonly TrainOffer[], url: URLSearchParams): TrainOffer[] {
  const seatClasses = url.getAll('class');
  const rank = SORTS[sortOf(url)];
  return trains
    .filter((train) =>
      Object.entries(FACETS).every(([name, valuesOf]) => allows(url.getAll(name), valuesOf(train))),
    )
    .filter((train) => !url.has('available') || hasSeats(train, seatClasses))
    .sort((one, other) => rank(one, seatClasses) - rank(other, seatClasses));
}
