import { Products } from '#fares';
import type { TimetableData, ZoneFare } from '#timetable';
import { draftOperatorFile } from './draft-operator-file.js';
import { parseOperatorFile } from './parse-operator-file.js';
import { unknownStationCodes } from '../review/unknown-stations.js';

const ROUTES = ['007', 'a*', 'ab', 'Bay (east) [1] {x,y} | "z" + \\ #?', '!京沪/线'];
const timeZone = 'Asia/Tokyo';

function timetableOf(zoneFares: ZoneFare[], km = 100): TimetableData {
  return {
    format: 1,
    stations: ['A', 'B'].map((code) => ({ code, name: code, pinyin: '', initials: '', timeZone })),
    routes: ROUTES.map((id) => ({ id, name: `Line: ${id}`, timeZone })),
    calendars: [{ addedDays: [0], removedDays: [] }],
    trains: ROUTES.map((_, route) => ({
      number: String(route),
      route,
      calendar: 0,
      stations: [0, 1],
      arrivals: [0, 60],
      departures: [0, 60],
      km: [0, km],
      fareZones: ['1', '2'],
    })),
    transfers: [],
    zoneFares,
  };
}

function sell(timetable: TimetableData) {
  const operator = parseOperatorFile(draftOperatorFile(timetable));
  const products = new Products(operator, timetable.zoneFares);
  const sold = timetable.trains.map(({ number, route, km }) => {
    const product = products.forTrain({ trainNumber: number, route: ROUTES[route] });
    if ('refusal' in product) throw new Error(product.reason);
    const from = { code: 'A', km: 0, fareZone: '1' };
    const to = { code: 'B', km: km[1]!, fareZone: '2' };
    const fare = product.fares.price({ from, to, seatClass: 'standard', category: 'adult' });
    return { type: product.type, fare };
  });
  return { operator, types: sold.map(({ type }) => type), fares: sold.map(({ fare }) => fare) };
}

it('sells every train by distance, and names no payment provider', () => {
  const { operator, types, fares } = sell(timetableOf([]));
  expect(operator).toMatchObject({ timeZone, paymentProviders: [] });
  expect(types).toEqual(ROUTES.map((id) => `Line: ${id}`));
  expect(fares).toEqual(ROUTES.map(() => 1200));
});

it('has one flat fare when the feed gives no distances', () => {
  expect(sell(timetableOf([], 0)).fares).toEqual(ROUTES.map(() => 200));
});

it("keeps the feed's fares and currency on the routes that have them", () => {
  const { operator, fares } = sell(timetableOf([{ route: 'ab', price: '375', currency: 'JPY' }]));
  expect(operator.currency).toBe('JPY');
  expect(fares).toEqual([1200, 1200, 375, 1200, 1200]);
});

it('applies no tariff when the feed prices every train', () => {
  const timetable = timetableOf([{ fromZone: '1', toZone: '2', price: '3.75', currency: 'EUR' }]);
  expect(sell(timetable).fares).toEqual(ROUTES.map(() => 375));
});

it('finds station codes that the timetable lacks', () => {
  const timetable = timetableOf([]);
  const operator = parseOperatorFile(`${draftOperatorFile(timetable)}
cities: { Testville: [A, a] }
quotas: [{ seatClass: standard, to: [B, C] }]
fareTables: [{ seatClass: standard, fares: { A: { D: 1 } } }]`);
  expect(unknownStationCodes(operator, timetable)).toEqual(['a', 'C', 'D']);
});
