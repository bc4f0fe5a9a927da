import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { accommodationsOf, type Carriage, isoInZone } from '#contracts';
import { type Product, Products } from '#fares';
import { type Run, Timetable } from '#timetable';
import { readFeed } from '../gtfs/read-feed.js';
import { DEMO_FOLDER } from './demo-folder.js';
import { parseOperatorFile } from './parse-operator-file.js';
import { unknownStationCodes } from '../review/unknown-stations.js';

const { data, report } = await readFeed(join(DEMO_FOLDER, 'gtfs'));
const operator = parseOperatorFile(readFileSync(join(DEMO_FOLDER, 'operator.yaml')));
const timetable = new Timetable(data, operator.cities);
const products = new Products(operator, data.zoneFares);
const runs = timetable.runsOn('2030-05-01');

const runOf = (number: string) => runs.find((run) => run.trainNumber === number)!;
const productOf = (run: Run) => products.forTrain(run) as Product;
const localTime = (instant: number) => isoInZone(instant, operator.timeZone).slice(8, 16);

function placesIn(carriage: Carriage): number {
  if (carriage.kind === 'numbered-seats') return carriage.seats;
  if (carriage.kind === 'berths') return carriage.bays * carriage.levels.length * 2;
  return carriage.rows * carriage.pattern.replace('|', '').length - (carriage.missing?.length ?? 0);
}

function placesOn(number: string) {
  const places: Record<string, number> = {};
  for (const { carriage } of productOf(runOf(number)).formation) {
    places[carriage.seatClass] = (places[carriage.seatClass] ?? 0) + placesIn(carriage);
  }
  return places;
}

it('reads without a fault, and has no quotas', () => {
  expect(report.skipped).toEqual([]);
  expect(unknownStationCodes(operator, data)).toEqual([]);
  expect(operator.quotas).toEqual([]);
});

it('has 73 stations with telecodes, cities and pinyin', () => {
  expect(data.stations).toHaveLength(73);
  for (const { code, city, pinyin } of data.stations) {
    expect(`${code} ${city} ${pinyin}`).toMatch(/^[A-Z]{3} \p{Script=Han}+ [a-z]+$/u);
  }
  expect(timetable.station('BBH')).toMatchObject({ name: '蚌埠', pinyin: 'bengbu' });
});

it.each(['2020-01-01', '2030-05-01', '2099-12-31'])('runs 106 trains on %s', (date) => {
  expect(timetable.runsOn(date)).toHaveLength(106);
});

it('runs as many trains back as out', () => {
  const ends = runs.map(({ stops }) => [stops[0]!.code, stops.at(-1)!.code]);
  expect(ends.map(String).sort()).toEqual(ends.map((pair) => String(pair.toReversed())).sort());
});

it('prices every class on every leg', () => {
  for (const run of runs) {
    const { formation, fares } = productOf(run);
    const classes = new Map(formation.flatMap(({ carriage }) => accommodationsOf(carriage)));
    const prices = [...classes.keys()].flatMap((seatClass) =>
      run.stops
        .slice(1)
        .map((to, leg) => fares.price({ from: run.stops[leg]!, to, seatClass, category: 'adult' })),
    );
    expect(Math.min(...prices.map(Number))).toBeGreaterThan(0);
  }
});

it('has G71 with its real stops, times and fares', () => {
  const { stops } = runOf('G71');
  const [from, to] = [stops[0]!, stops[17]!];
  const { fares } = productOf(runOf('G71'));
  expect(stops).toHaveLength(18);
  expect([from.code, stops[2]!.name, stops[14]!.name, to.code]).toEqual([
    'BXP',
    '保定东',
    '韶关',
    'IOQ',
  ]);
  expect([from.departsAt, to.arrivesAt].map(localTime)).toEqual(['01T07:40', '01T17:53']);
  expect(to.km).toBe(2400);
  expect(fares.price({ from, to, seatClass: 'second', category: 'adult' })).toBe(93_650);
});

it('has a five-stop high-speed train', () => {
  expect(runOf('G1').stops).toHaveLength(5);
  expect(productOf(runOf('G1')).type).toBe('high-speed');
});

it.each([
  ['G71', { business: 22, first: 148, second: 1023 }],
  ['D701', { business: 10, first: 60, second: 506 }],
  ['Z281', { 'hard-seat': 472, 'soft-sleeper': 72, 'hard-sleeper': 396 }],
])('%s carries %j', (number, places) => {
  expect(placesOn(number)).toEqual(places);
});

it('runs from 北京 to 杭州 through the day, and overnight', () => {
  const [from, to] = [timetable.place('BJP'), timetable.place('HZH')];
  const trips = timetable.directTrips(from, to, '2030-05-01');
  const departures = trips.map(({ run, from }) => localTime(run.stops[from]!.departsAt));
  expect(departures).toHaveLength(8);
  expect([departures[0], departures.at(-1)]).toEqual(['01T06:20', '01T22:40']);
  expect(localTime(runOf('Z281').stops.at(-1)!.arrivesAt)).toMatch(/^02T/);
});
