import { groupBy, MINUTE, dateOfDay } from '#contracts';
import { LRUCache } from 'lru-cache';
import { itemAt } from './item-at.js';
import { parseDay } from './parse-day.js';
import type { Run } from './run.js';
import type { Train } from './train.js';

const CACHED_STOPS = 100_000;
const CACHED_NAMES = 200_000;
const MAX_SLUG_LENGTH = 16;
const RUN_ID = /^([A-Za-z0-9-]+)(?:_[\w-]+)?_(\d{4})(\d\d)(\d\d)$/;

/** By the id that it would have had, the id of each run that can't have its usual one. */
export type RenamedRuns = Readonly<Record<string, string>>;

function slug(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/[^A-Za-z0-9-]/g, (letter) => letter.charCodeAt(0).toString(36))
    .slice(-MAX_SLUG_LENGTH);
}

function clockTime(train: Train): string {
  const minutes = Math.floor(train.departureAt(0) / MINUTE);
  return String(Math.floor(minutes / 60) * 100 + (minutes % 60)).padStart(4, '0');
}

/** What tells apart trains that share a number on a date, the most lasting first. */
const DISTINCTIONS: ((train: Train, position: number) => string)[] = [
  (train) => slug(train.stationAt(0).code),
  clockTime,
  (_, position) => String(position + 1),
];

function nameApart(stem: string, trains: Train[], depth = 0): [Train, string][] {
  if (trains.length <= 1) return trains.map((train) => [train, stem]);
  const distinction = itemAt(DISTINCTIONS, depth);
  const groups = groupBy(trains.entries(), ([position, train]) => distinction(train, position));
  return [...groups].flatMap(([suffix, members]) => {
    const alike = members.map(([, train]) => train);
    return nameApart(`${stem}_${suffix}`, alike, depth + 1);
  });
}

/** Overlapping calendars can list one train twice, and its seats must not be sold twice. */
function withoutCopies(trains: Train[]): Train[] {
  const copies = groupBy(trains, ({ data }) =>
    JSON.stringify([data.number, data.stations, data.departures]),
  );
  return [...copies.values()].map((group) => itemAt(group, 0));
}

/** Gives runs their ids, such as G71_20270102, and keeps those lately asked for by id. */
export class RunCatalogue {
  private readonly trainsBySlug: Map<string, Train[]>;
  /** By position: each train's slug, and the trains that share it. */
  private readonly slugs: string[];
  private readonly namesakes: (readonly Train[])[];
  private readonly runs = new LRUCache<string, Run>({
    maxSize: CACHED_STOPS,
    sizeCalculation: (run) => run.stops.length,
  });
  private readonly sharedStems = new LRUCache<string, Map<Train, string>>({
    maxSize: CACHED_NAMES,
    sizeCalculation: (stems) => stems.size + 1,
  });
  private readonly renamed: ReadonlyMap<string, string>;

  constructor(trains: readonly Train[], renamed: RenamedRuns) {
    this.renamed = new Map(Object.entries(renamed));
    this.slugs = trains.map((train) => slug(train.data.number));
    this.trainsBySlug = groupBy(trains, (train) => itemAt(this.slugs, train.position));
    this.namesakes = this.slugs.map((each) => this.trainsBySlug.get(each) ?? []);
  }

  byId(id: string): Run | undefined {
    const cached = this.runs.get(id);
    if (cached) return cached;
    const [, number = '', ...dateParts] = RUN_ID.exec(id) ?? [];
    const day = parseDay(dateParts.join('-'));
    if (day === undefined) return undefined;
    const train = this.trainsBySlug.get(number)?.find((each) => this.idOf(each, day) === id);
    const run = train?.toRun(id, day);
    if (run) this.runs.set(id, run);
    return run;
  }

  renamedFrom(usualId: string): Run | undefined {
    const id = this.renamed.get(usualId);
    return id === undefined ? undefined : this.byId(id);
  }

  trainsNumbered(number: string): Train[] {
    return (this.trainsBySlug.get(slug(number)) ?? []).filter(({ data }) => data.number === number);
  }

  /** A new object each time. Searches touch too many runs for keeping them to pay. */
  of(train: Train, day: number): Run | undefined {
    const id = this.idOf(train, day);
    return id === undefined ? undefined : train.toRun(id, day);
  }

  private idOf(train: Train, day: number): string | undefined {
    if (!train.calendar.includes(day)) return undefined;
    const number = this.slugs[train.position] ?? '';
    const namesakes = this.namesakes[train.position] ?? [];
    const stem = namesakes.length === 1 ? number : this.stemsOn(day, number, namesakes).get(train);
    if (stem === undefined) return undefined;
    const date = dateOfDay(day);
    const id = `${stem}_${date.slice(0, 4)}${date.slice(5, 7)}${date.slice(8)}`;
    return this.renamed.size === 0 ? id : (this.renamed.get(id) ?? id);
  }

  private stemsOn(day: number, number: string, namesakes: readonly Train[]): Map<Train, string> {
    const key = `${number} ${day}`;
    let stems = this.sharedStems.get(key);
    if (!stems) {
      const running = namesakes.filter((train) => train.calendar.includes(day));
      stems = new Map(nameApart(number, withoutCopies(running)));
      this.sharedStems.set(key, stems);
    }
    return stems;
  }
}
