import fc from 'fast-check';
import { operatorSchema } from '#contracts';
import type { FareQuery } from './fares.js';
import type { ZoneFare } from './pair-fares.js';
import { type Product, Products } from './products.js';

const CLASSES = ['second', 'hard-seat', 'hard-sleeper', 'standing'];

function productsOf(changes: object = {}, zoneFares: ZoneFare[] = []) {
  const operator = operatorSchema.parse({
    name: 'Test Railway',
    currency: 'CNY',
    timeZone: 'Asia/Shanghai',
    classes: Object.fromEntries(CLASSES.map((id) => [id, { en: id }])),
    carriages: {
      second: { kind: 'seats', seatClass: 'second', pattern: 'ABC|DF', rows: 2 },
      hard: {
        kind: 'numbered-seats',
        seatClass: 'hard-seat',
        pattern: '3+2',
        seats: 10,
        standing: { seatClass: 'standing', places: 5 },
      },
      sleeper: { kind: 'berths', seatClass: 'hard-sleeper', bays: 2, levels: ['lower', 'upper'] },
    },
    sets: { mixed: [['second', 'hard'], [], 'sleeper'], short: ['second'] },
    tariffs: {
      usual: {
        classes: {
          second: { perKm: 0.485 },
          'hard-seat': { perKm: 0.1 },
          'hard-sleeper': { perKm: 0.1, berths: { upper: 210, lower: 230 } },
        },
        taper: [
          { afterKm: 200, percent: 90 },
          { afterKm: 500, percent: 80 },
        ],
        minimumFare: 1,
      },
    },
    trains: [{ set: 'mixed', tariff: 'usual' }],
    ...changes,
  });
  return new Products(operator, zoneFares);
}

const stop = (code: string, km = 0, fareZone?: string) => ({ code, km, fareZone });

function priceOf(products: Products, km: number, query: Partial<FareQuery> = {}, train = 'G1') {
  const { fares } = products.forTrain({ trainNumber: train, route: 'main' }) as Product;
  const trip = { from: stop('A'), to: stop('B', km) };
  return fares.price({ ...trip, seatClass: 'hard-seat', category: 'adult', ...query });
}

describe('a tariff', () => {
  const products = productsOf();

  it.each<[number, Partial<FareQuery>, number | undefined]>([
    [200, {}, 2000],
    [500, {}, 4700],
    [1000, {}, 8700],
    [102.499, {}, 1000],
    [102.5, {}, 1050],
    [1, {}, 100],
    [0, {}, undefined],
    [NaN, {}, undefined],
    [200, { seatClass: 'first' }, undefined],
    [200, { seatClass: 'hard-sleeper' }, 4200],
    [200, { seatClass: 'hard-sleeper', berth: 'lower' }, 4600],
    [200, { seatClass: 'hard-sleeper', berth: 'middle' }, undefined],
    [200, { seatClass: 'standing' }, 2000],
    [200, { seatClass: 'standing', category: 'student' }, 1000],
    [200, { seatClass: 'second', category: 'student' }, 7300],
    [200, { seatClass: 'hard-sleeper', category: 'student' }, 4200],
    [200, { seatClass: 'second', category: 'child' }, 4850],
    [200, { category: 'disabled-service-member' }, 1000],
  ])('prices %d km with %j at %s', (km, query, fare) => {
    expect(priceOf(products, km, query)).toBe(fare);
  });

  it('never charges less for a longer trip, and charges whole steps', () => {
    const km = fc.double({ min: 0.01, max: 5000, noNaN: true });
    const property = fc.property(km, km, fc.constantFrom(...CLASSES), (some, more, seatClass) => {
      const fare = priceOf(products, some, { seatClass })!;
      expect(fare % 50).toBe(0);
      expect(priceOf(products, some + more, { seatClass })).toBeGreaterThanOrEqual(fare);
    });
    fc.assert(property, { seed: 1 });
  });

  it.each([
    ['USD', { perKm: 1.005 }, 0.01, 101],
    ['JPY', { base: 140, perKm: 16.5 }, undefined, 157],
    ['KWD', { base: 0.25, perKm: 0.0125 }, 0, 263],
  ])('rounds an exact half up in %s', (currency, second, roundTo, fare) => {
    const tariffs = { own: { classes: { second }, roundTo } };
    const own = productsOf({ currency, tariffs, trains: [{ set: 'short', tariff: 'own' }] });
    expect(priceOf(own, 1, { seatClass: 'second' })).toBe(fare);
  });
});

describe('a fare table', () => {
  const products = productsOf({
    fareTables: [
      { trains: ['G1'], seatClass: 'hard-seat', fares: { A: { B: 37.5, C: 9 }, C: { A: 8 } } },
      { seatClass: 'hard-sleeper', berth: 'lower', bothWays: false, fares: { A: { B: 19.99 } } },
    ],
  });
  const back = { from: stop('B'), to: stop('A', 200) };

  it.each<[Partial<FareQuery>, number]>([
    [{}, 3750],
    [back, 3750],
    [{ ...back, from: stop('C') }, 800],
    [{ to: stop('D', 200) }, 2000],
    [{ category: 'child' }, 1900],
    [{ seatClass: 'standing' }, 3750],
    [{ seatClass: 'hard-sleeper' }, 1999],
    [{ seatClass: 'hard-sleeper', berth: 'upper' }, 4200],
    [{ seatClass: 'hard-sleeper', berth: 'lower', ...back }, 4600],
  ])('prices %j at %d', (query, fare) => {
    expect(priceOf(products, 200, query)).toBe(fare);
  });

  it('leaves other trains to the tariff', () => {
    expect(priceOf(products, 200, {}, 'G11')).toBe(2000);
  });
});

describe("the feed's fares", () => {
  const zoneFares = [
    { fromZone: '1', toZone: '2', price: '6.00', currency: 'CNY' },
    { fromZone: '1', toZone: '2', price: '7.00', currency: 'CNY' },
    { route: 'main', fromZone: '3', price: '3.75', currency: 'CNY' },
    { route: 'branch', price: '1', currency: 'CNY' },
    { price: '0.5', currency: 'USD' },
  ];
  const products = productsOf({ trains: [{ set: 'mixed' }] }, zoneFares);

  it.each([
    ['1', '2', 600],
    ['3', '9', 375],
    ['2', '1', undefined],
  ])('price zone %s to %s at %s', (from, to, fare) => {
    expect(priceOf(products, 0, { from: stop('A', 0, from), to: stop('B', 9, to) })).toBe(fare);
  });

  it('give way to a tariff', () => {
    expect(priceOf(productsOf({}, zoneFares), 200, { from: stop('A', 0, '3') })).toBe(2000);
  });
});

describe('train rules', () => {
  const products = productsOf({
    trains: [
      { trains: ['G1'], tags: ['quiet'] },
      { trains: ['{G,D}*'], set: 'mixed', tariff: 'usual', type: 'fast', tags: ['new'] },
      { routes: ['branch'], set: 'short' },
    ],
    quotas: [{ trains: ['G1'], seatClass: 'second', channels: 7 }],
  });
  const product = (trainNumber: string, route = 'main') =>
    products.forTrain({ trainNumber, route }) as Product;

  it('take each setting from the first rule that gives it', () => {
    expect(product('G1', 'branch')).toMatchObject({ type: 'fast', tags: ['quiet'] });
    expect(product('G1', 'branch').formation.map(({ number }) => number)).toEqual([
      '01',
      '01',
      '03',
    ]);
    expect(product('G1').quotas).toEqual([{ seatClass: 'second', channels: 7 }]);
    expect(product('d2/d3')).toMatchObject({ tags: ['new'], quotas: [] });
  });

  it('share one formation among the trains of a set', () => {
    expect(product('G1').formation).toBe(product('D5').formation);
  });

  it("say why a train can't be sold", () => {
    expect(product('K1')).toMatchObject({ refusal: 'no_layout' });
    expect(product('K1', 'branch')).toMatchObject({ refusal: 'no_fare' });
  });
});
