import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { KINDS, nationalNetwork } from './network.js';

/** It also suits a real Chinese feed, whose train numbers start with the same letters. */
const OPERATOR_FILE = `name: National Test Railway
currency: CNY
timeZone: Asia/Shanghai
phoneRegion: CN
paymentProviders: [sandbox]
classes:
  first: { en: First class }
  second: { en: Second class }
  sleeper: { en: Sleeper }
carriages:
  first: { kind: seats, seatClass: first, pattern: AC|DF, rows: 14 }
  second: { kind: seats, seatClass: second, pattern: ABC|DF, rows: 18 }
  sleeper: { kind: berths, seatClass: sleeper, bays: 11, levels: [lower, middle, upper] }
sets:
  day: [first, second, second, second, second, second, second, second]
  night: [sleeper, sleeper, sleeper, sleeper, second, second, second, second]
tariffs:
  fast:
    classes: { first: { perKm: 0.74 }, second: { perKm: 0.46 } }
    taper: [{ afterKm: 500, percent: 90 }]
  medium:
    classes: { first: { perKm: 0.49 }, second: { perKm: 0.31 } }
  slow:
    classes: { second: { perKm: 0.14 }, sleeper: { perKm: 0.25 } }
    taper: [{ afterKm: 200, percent: 90 }, { afterKm: 500, percent: 80 }]
trains:
  - { trains: ['{G,C}*'], set: day, tariff: fast, type: high-speed }
  - { trains: ['D*'], set: day, tariff: medium, type: express }
  - { set: night, tariff: slow, type: ordinary }
rules:
  rateLimits: { addressPerSecond: 100000 }
`;

/** Where the two files were written. */
export interface NetworkFiles {
  feed: string;
  operatorFile: string;
}

/**
 * Writes a GTFS folder and its operator file. Scale 1 is the size of China's network. Trains such
 * as G1 run daily between stations such as S0, and all sell the class `second`.
 */
export async function writeNationalNetwork(folder: string, scale = 1): Promise<NetworkFiles> {
  const { stations, trains } = nationalNetwork(scale);
  const tables = {
    agency: ['agency_name,agency_timezone', 'National Test Railway,Asia/Shanghai'],
    routes: ['route_id,route_short_name', ...KINDS.map(({ route }) => `${route},${route}`)],
    calendar: [
      'service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date',
      'daily,1,1,1,1,1,1,1,20250101,20991231',
    ],
    stops: [
      'stop_id,stop_name,city_name',
      ...stations.map(({ code, city }) => `${code},Station ${code},${city}`),
    ],
    trips: [
      'trip_id,route_id,service_id',
      ...trains.map(({ number, route }) => `${number},${route},daily`),
    ],
    stop_times: [
      'trip_id,stop_sequence,stop_id,arrival_time,departure_time,shape_dist_traveled',
      ...trains.flatMap(({ number, calls }) =>
        calls.map(({ station, arrival, departure, km }, sequence) =>
          [number, sequence, station.code, clockTime(arrival), clockTime(departure), km].join(),
        ),
      ),
    ],
  };
  const files = { feed: join(folder, 'gtfs'), operatorFile: join(folder, 'operator.yaml') };
  await mkdir(files.feed, { recursive: true });
  for (const [name, lines] of Object.entries(tables)) {
    await writeFile(join(files.feed, `${name}.txt`), `${lines.join('\n')}\n`);
  }
  await writeFile(files.operatorFile, OPERATOR_FILE);
  return files;
}

export function clockTime(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60, 0]
    .map((part) => String(part).padStart(2, '0'))
    .join(':');
}
