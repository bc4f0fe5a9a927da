import type { Tables } from './tables.js';

/** A stop's name by language tag, in lower case. */
export type Translations = Record<string, string>;

const LANGUAGE_TAG = /^[a-z]{2,3}(-[a-z0-9]{1,8})*$/;

export async function readTranslations(
  tables: Tables,
): Promise<(stopId: string, name: string) => Translations> {
  const byStop = new Map<string, Translations>();
  const byName = new Map<string, Translations>();
  await tables.read('translations', ['translation'], (row) => {
    const isStopName =
      row.id('table_name')?.toLowerCase() === 'stops' &&
      row.id('field_name')?.toLowerCase() === 'stop_name';
    if (!isStopName) return;
    const language = row.requiredId('language').toLowerCase().replaceAll('_', '-');
    if (!LANGUAGE_TAG.test(language)) row.refuse('language', 'is not a language tag, such as en');
    const stopId = row.id('record_id');
    const key = stopId ?? row.text('field_value') ?? row.missing('record_id');
    const known = stopId === undefined ? byName : byStop;
    const translations = known.get(key) ?? {};
    translations[language] = row.text('translation') ?? row.missing('translation');
    known.set(key, translations);
  });
  return (stopId, name) => ({ ...byName.get(name), ...byStop.get(stopId) });
}
