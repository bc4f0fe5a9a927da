import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { StationName as Station } from '#contracts';
import { call } from '../api/client.js';
import { useLanguage } from '../language/words.js';

/** Nothing for a name that is in Latin letters already. */
export function romanised({ name, pinyin }: { name: string; pinyin: string }): string {
  return /\p{Script=Han}/u.test(name) ? pinyin.charAt(0).toUpperCase() + pinyin.slice(1) : '';
}

async function readRomanisedNames(): Promise<Map<string, string>> {
  const { stations } = await call('listStations', { query: {} });
  return new Map(stations.map((station) => [station.code, romanised(station)]));
}

/** In English, a Chinese name comes with its pinyin. */
export function StationName({ station }: { station: Pick<Station, 'code' | 'name'> }): ReactNode {
  const enabled = useLanguage() === 'en';
  const names = useQuery({
    queryKey: ['romanised'],
    queryFn: readRomanisedNames,
    staleTime: 'static',
    enabled,
  });
  const pinyin = enabled && names.data?.get(station.code);
  return (
    <span className="station-name">
      {station.name}
      {pinyin && <small> {pinyin}</small>}
    </span>
  );
}
