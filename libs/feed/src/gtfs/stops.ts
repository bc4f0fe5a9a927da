import { groupBy } from '#contracts';
import { isChinese, romanise, type StationData } from '#timetable';
import type { Point } from './distances.js';
import type { Row } from './row.js';
import { newId, type Tables } from './tables.js';
import { readTranslations, type Translations } from './translations.js';

const PLATFORM = 0;
const STATION = 1;
const BOARDING_AREA = 4;

/** Where a trip can call: a station, or a platform of one. */
export interface StopPlace {
  id: string;
  /** A position in the stations. */
  station: number;
  code: string;
  point: Point | undefined;
  fareZone: string | undefined;
}

interface StopRow {
  line: number;
  id: string;
  code: string | undefined;
  name: string;
  city: string | undefined;
  parent: string | undefined;
  timeZone: string | undefined;
  point: Point | undefined;
  fareZone: string | undefined;
}

function readPoint(row: Row): Point | undefined {
  const latitude = row.number('stop_lat', -90, 90);
  const longitude = row.number('stop_lon', -180, 180);
  if (latitude === undefined || longitude === undefined) return undefined;
  // Feeds put 0, 0 for a place that they don't know.
  return latitude === 0 && longitude === 0 ? undefined : { latitude, longitude };
}

async function readStopRows(tables: Tables): Promise<Map<string, StopRow>> {
  const stops = new Map<string, StopRow>();
  await tables.read('stops', ['stop_id', 'stop_name'], (row) => {
    const kind = row.integer('location_type', PLATFORM, BOARDING_AREA) ?? PLATFORM;
    if (kind > STATION) return;
    const id = newId(row, 'stop_id', stops);
    const parent = kind === PLATFORM ? row.id('parent_station') : undefined;
    stops.set(id, {
      line: row.line,
      id,
      code: row.id('stop_code'),
      name: row.text('stop_name') ?? parent ?? row.missing('stop_name'),
      city: row.text('city_name'),
      parent: parent === id ? undefined : parent,
      timeZone: row.timeZone('stop_timezone'),
      point: readPoint(row),
      fareZone: row.id('zone_id'),
    });
  });
  return stops;
}

/** A `stop_code` serves if no other station has it, nor falls back on it as its `stop_id`. */
function chooseCodes(stations: StopRow[]): Map<StopRow, string> {
  const byCode = groupBy(stations, (station) => station.code);
  const fallBacks = new Set(
    stations.filter(({ code }) => code === undefined || byCode.get(code)?.length !== 1),
  );
  // A set visits what is added on the way, so each displaced station displaces the next.
  for (const { id } of fallBacks) byCode.get(id)?.forEach((station) => fallBacks.add(station));
  return new Map(
    stations.map((stop) => [stop, fallBacks.has(stop) ? stop.id : (stop.code ?? stop.id)]),
  );
}

function spellingOf(name: string, translations: Translations): ReturnType<typeof romanise> {
  const derived = romanise(name);
  const written = translations['zh-latn-pinyin'] ?? translations['zh-latn'];
  if (written === undefined || !isChinese(name)) return derived;
  const given = romanise(written);
  // Pinyin written as one word doesn't show where its syllables start.
  const showsSyllables = given.initials.length >= derived.initials.length;
  return showsSyllables ? given : { ...derived, pinyin: given.pinyin };
}

export async function readStops(
  tables: Tables,
  agencyZone: string,
): Promise<{ stations: StationData[]; places: Map<string, StopPlace> }> {
  const stops = await readStopRows(tables);
  const translate = await readTranslations(tables);
  const stations: StationData[] = [];
  const places = new Map<string, StopPlace>();

  const stationRows = [...stops.values()].filter((stop) => stop.parent === undefined);
  for (const [{ id, name, city, timeZone, point, fareZone }, code] of chooseCodes(stationRows)) {
    const translations = translate(id, name);
    places.set(id, { id, station: stations.length, code, point, fareZone });
    stations.push({
      code,
      name,
      ...(city && { city }),
      ...spellingOf(name, translations),
      timeZone: timeZone ?? agencyZone,
      ...(Object.keys(translations).length > 0 && { translations }),
    });
  }

  for (const { line, id, parent, point, fareZone, city } of stops.values()) {
    if (parent === undefined) continue;
    const place = places.get(parent);
    const station = place && stations[place.station];
    if (!station) {
      tables.skip('stops', line, `parent_station "${parent}" is not a station in stops.txt`);
      continue;
    }
    if (city) station.city ??= city;
    const zone = fareZone ?? place.fareZone;
    places.set(id, { ...place, id, point: point ?? place.point, fareZone: zone });
  }
  return { stations, places };
}
