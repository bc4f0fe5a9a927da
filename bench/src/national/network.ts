import { itemAt } from '#timetable';
import { pick, seededRandom, type Random } from '../random.js';

const SEED = 12_306;
const STATIONS = 2300;
const TRAINS = 11_000;
const KM_BETWEEN_STATIONS = 60;
/** Cities are squares of the grid; hubs lie on every fourth line of it. */
const CITY_WIDTH = 2;
const HUB_SPACING = 4;
const LONGEST_REACH = 30;

export interface Station {
  code: string;
  city: string;
  x: number;
  y: number;
}

/** Times are minutes into the service date. */
export interface Call {
  station: Station;
  arrival: number;
  departure: number;
  km: number;
}

export interface Train {
  number: string;
  route: string;
  calls: Call[];
}

/** `stopChance` is of calling at a station that isn't a hub. */
export const KINDS = [
  { route: 'G', kmPerHour: 260, stopChance: 0.28 },
  { route: 'D', kmPerHour: 180, stopChance: 0.36 },
  { route: 'K', kmPerHour: 85, stopChance: 0.46 },
];

/** Stations on a grid, and trains that run along it between hubs. The same on every machine. */
export function nationalNetwork(scale: number): { stations: Station[]; trains: Train[] } {
  const random = seededRandom(SEED);
  const width = Math.max(2 * HUB_SPACING, Math.round(Math.sqrt(STATIONS * scale)));
  const stations = Array.from({ length: width * width }, (_, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    const city = `City ${Math.floor(x / CITY_WIDTH)}-${Math.floor(y / CITY_WIDTH)}`;
    return { code: `S${index}`, city, x, y };
  });
  const hubs = stations.filter(isHub);
  const trains = Array.from({ length: Math.round(TRAINS * scale) }, (_, index) => {
    const kind = pick(KINDS, random);
    const start = pick(hubs, random);
    const way = wayBetween(start, endNear(start, stations, random), random);
    const passed = way.map(({ x, y }) => itemAt(stations, y * width + x));
    return {
      number: `${kind.route}${index + 1}`,
      route: kind.route,
      calls: callsAlong(passed, kind, random),
    };
  });
  return { stations, trains };
}

function isHub({ x, y }: Station): boolean {
  return x % HUB_SPACING === 0 && y % HUB_SPACING === 0;
}

function endNear(start: Station, stations: Station[], random: Random): Station {
  for (;;) {
    const end = pick(stations, random);
    const reach = Math.abs(end.x - start.x) + Math.abs(end.y - start.y);
    if (reach > 0 && reach <= LONGEST_REACH * Math.sqrt(random())) return end;
  }
}

/** Along one line of the grid, then along another. */
function wayBetween(start: Station, end: Station, random: Random): { x: number; y: number }[] {
  const at = { x: start.x, y: start.y };
  const way = [{ ...at }];
  for (const axis of random() < 0.5 ? (['x', 'y'] as const) : (['y', 'x'] as const)) {
    while (at[axis] !== end[axis]) {
      at[axis] += Math.sign(end[axis] - at[axis]);
      way.push({ ...at });
    }
  }
  return way;
}

function callsAlong(passed: Station[], kind: (typeof KINDS)[number], random: Random): Call[] {
  const calls: Call[] = [];
  let time = Math.floor((6 + random() * 15) * 60);
  for (const [position, station] of passed.entries()) {
    const isEnd = position === 0 || position === passed.length - 1;
    if (isEnd || isHub(station) || random() < kind.stopChance) {
      const arrival = time;
      time += 2 + Math.floor(random() * 5);
      calls.push({ station, arrival, departure: time, km: position * KM_BETWEEN_STATIONS });
    }
    time += Math.round((KM_BETWEEN_STATIONS / kind.kmPerHour) * 60);
  }
  return calls;
}
