import type { OperatorSettings, TrainOffer } from '#contracts';
import { classesOnSale } from './seat-types.js';
import { fenOf, timeOf, twoDigits } from './values.js';

/** By the first letter of a train's number. */
const KINDS: Record<string, { brand: number; trainType: number }> = {
  G: { brand: 0, trainType: 0 },
  C: { brand: 0, trainType: 0 },
  D: { brand: 1, trainType: 1 },
  Z: { brand: 2, trainType: 2 },
  T: { brand: 3, trainType: 2 },
  K: { brand: 4, trainType: 2 },
};
const OTHER_KIND = { brand: 5, trainType: 2 };

const TAGS = [
  { name: '复兴号', code: '0', brand: 6 },
  { name: '智能动车组', code: '1', brand: 7 },
  { name: '静音车厢', code: '2' },
  { name: '支持选铺', code: '3' },
];

/**
 * The client books a train's first row, whichever was clicked. So a run that calls twice in a city
 * gets one row, for the stations that were asked for if it has them.
 */
export function oneForEachRun(
  offers: TrainOffer[],
  fromCode: string,
  toCode: string,
): TrainOffer[] {
  const fitOf = ({ from, to }: TrainOffer): number =>
    Number(from.code === fromCode) + Number(to.code === toCode);
  const best = new Map<string, TrainOffer>();
  for (const offer of offers) {
    const rival = best.get(offer.runId);
    if (!rival || fitOf(offer) > fitOf(rival)) best.set(offer.runId, offer);
  }
  return offers.filter((offer) => best.get(offer.runId) === offer);
}

export function presentTrains(
  offers: TrainOffer[],
  { classes, currency }: OperatorSettings,
): object {
  const seatTypes = new Map(
    [...classesOnSale(classes)].map(([type, seatClass]) => [seatClass, type]),
  );
  const trainList = offers.map((offer) => ({
    // It holds the date, which a purchase lacks.
    trainId: offer.runId,
    ...tripFields(offer),
    ...kindFields(offer),
    seatClassList: offer.classes.flatMap(({ seatClass, remaining, fare }) => {
      const type = seatTypes.get(seatClass);
      const price = Math.round(fenOf(fare, currency) / 10) / 10;
      return type === undefined ? [] : { type, quantity: remaining, price, candidate: false };
    }),
  }));
  return {
    trainList,
    trainBrandList: ascending(
      trainList.flatMap(({ trainBrand }) => trainBrand.split(',').map(Number)),
    ),
    seatClassTypeList: ascending(
      trainList.flatMap(({ seatClassList }) => seatClassList.map(({ type }) => type)),
    ),
    departureStationList: [...new Set(offers.map(({ from }) => from.name))],
    arrivalStationList: [...new Set(offers.map(({ to }) => to.name))],
  };
}

function tripFields(offer: TrainOffer): object {
  const { durationMinutes: minutes, saleOpensAt } = offer;
  return {
    trainNumber: offer.trainNumber,
    departure: offer.from.name,
    arrival: offer.to.name,
    departureTime: timeOf(offer.departsAt),
    arrivalTime: timeOf(offer.arrivesAt),
    duration: `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`,
    daysArrived: offer.daysOvernight,
    departureFlag: offer.startsHere,
    arrivalFlag: offer.endsHere,
    saleTime: `${saleOpensAt.slice(5, 10)} ${timeOf(saleOpensAt)}`,
    saleStatus: offer.sale === 'open' ? 0 : 1,
  };
}

function kindFields({ trainNumber, tags }: TrainOffer): {
  trainType: number;
  trainBrand: string;
  trainTags: string[] | null;
} {
  const { brand, trainType } = KINDS[trainNumber.charAt(0)] ?? OTHER_KIND;
  const known = TAGS.filter(({ name }) => tags.includes(name));
  return {
    trainType,
    trainBrand: [brand, ...known.flatMap((tag) => tag.brand ?? [])].join(),
    trainTags: known.length > 0 ? known.map(({ code }) => code) : null,
  };
}

function ascending(codes: number[]): number[] {
  return [...new Set(codes)].sort((one, other) => one - other);
}
