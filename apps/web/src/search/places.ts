import { call, type Output } from '../api/client.js';

export const SUGGESTIONS = 8;

type Station = Output<'listStations'>['stations'][number];

/** A station, or without one a whole city. */
interface Place {
  name: string;
  station?: Station;
}

/** The stations, with each city that has several of them before its first. */
export function placesOf(stations: Station[]): Place[] {
  const places = new Map<string, Place>();
  for (const station of stations) {
    const { name, city } = station;
    if (stations.some((other) => other !== station && other.city === city))
      places.set(city, { name: city });
    if (!places.has(name)) places.set(name, { name, station });
  }
  return [...places.values()];
}

/** What was typed, if it names a place; otherwise its first suggestion, as "bjx" means 北京西. */
export async function placeMeant(typed: string): Promise<string> {
  const q = typed.trim();
  // If this fails, the search itself will say why.
  const found = await call('listStations', { query: { q, limit: SUGGESTIONS } }).catch(
    () => undefined,
  );
  const stations = found?.stations ?? [];
  if (q === '' || stations.some(({ name, city }) => name === q || city === q)) return q;
  return placesOf(stations)[0]?.name ?? q;
}
