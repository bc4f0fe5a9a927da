import { addToGroup, groupBy, sumOf } from '#contracts';
import { isChinese, plainWords, romanise } from './romanise.js';
import type { StationData } from './timetable-data.js';

export interface Station extends StationData {
  /** Its own name, when neither the feed nor the operator puts it in a city. */
  city: string;
}

export interface City {
  name: string;
  pinyin: string;
  /** The first letter of `pinyin`, as a capital. */
  initial: string;
  /** The busiest first. */
  stationCodes: string[];
  /** How many calls trains make at its stations. */
  popularity: number;
}

interface SearchEntry {
  station: Station;
  code: string;
  /** Its name in each language, its pinyin and its initials. */
  spellings: string[];
  /** Its names from each later word on, and its city. */
  hints: string[];
}

function searchKey(text: string): string {
  return plainWords(text).join('');
}

/** A timetable writes 北京西, and the sign on the building 北京西站. */
function namesOf(station: Station): string[] {
  const names = [station.name, ...Object.values(station.translations ?? {})];
  return [...names, ...names.filter(isChinese).map((name) => `${name}站`)];
}

function fromLaterWords(name: string): string[] {
  const words = plainWords(name);
  return words.slice(1).map((_, skipped) => words.slice(skipped + 1).join(''));
}

function toSearchEntry(station: Station): SearchEntry {
  const names = namesOf(station);
  return {
    station,
    code: searchKey(station.code),
    spellings: [...names.map(searchKey), station.pinyin, station.initials],
    hints: [...names.flatMap(fromLaterWords), searchKey(station.city)],
  };
}

/** Ways in which typed text can match a station, the best first. */
const MATCHES: ((entry: SearchEntry, key: string, typed: string) => boolean)[] = [
  (entry, _, typed) => entry.station.code === typed,
  (entry, key) => entry.spellings.includes(key),
  (entry, key) => entry.spellings.some((spelling) => spelling.startsWith(key)),
  (entry, key) => entry.code === key,
  (entry, key) => entry.hints.some((hint) => hint.startsWith(key)),
];

/** Stations and cities, found by what people type. */
export class Places {
  /** The most popular first. */
  readonly cities: readonly City[];
  private readonly byCode: Map<string, Station>;
  private readonly byKey: Map<string, Station[]>;
  private readonly entries: SearchEntry[];

  constructor(stations: readonly Station[], callsAt: (station: Station) => number) {
    const busiestFirst = stations.toSorted((a, b) => callsAt(b) - callsAt(a));
    this.byCode = new Map(stations.map((station) => [station.code, station]));
    this.entries = busiestFirst.map(toSearchEntry);

    const byName = new Map<string, Station[]>();
    for (const station of busiestFirst) {
      for (const key of new Set(namesOf(station).map(searchKey))) addToGroup(byName, key, station);
    }
    // Later entries win: a city over a station's name, and a name over a code in the wrong case.
    this.byKey = new Map([
      ...groupBy(busiestFirst, (station) => searchKey(station.code)),
      ...byName,
      ...groupBy(busiestFirst, (station) => searchKey(station.city)),
    ]);
    this.byKey.delete('');

    this.cities = [...groupBy(busiestFirst, (station) => station.city)]
      .map(([name, members]) => {
        const { pinyin } = members.find((station) => station.name === name) ?? romanise(name);
        return {
          name,
          pinyin,
          initial: pinyin.charAt(0).toUpperCase(),
          stationCodes: members.map((station) => station.code),
          popularity: sumOf(members, callsAt),
        };
      })
      .sort((a, b) => b.popularity - a.popularity);
  }

  station(code: string): Station | undefined {
    return this.byCode.get(code);
  }

  find(text: string): Station[] {
    const station = this.byCode.get(text.normalize('NFKC').trim());
    return station ? [station] : [...(this.byKey.get(searchKey(text)) ?? [])];
  }

  suggest(text: string, limit: number): Station[] {
    const typed = text.normalize('NFKC').trim();
    const key = searchKey(text);
    const found = new Set<Station>();
    for (const matches of MATCHES) {
      for (const entry of this.entries) {
        if (found.size >= limit) return [...found];
        if (matches(entry, key, typed)) found.add(entry.station);
      }
    }
    return [...found];
  }
}
