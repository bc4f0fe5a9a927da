import { LRUCache } from 'lru-cache';
import sql, { join, raw, type Sql } from 'sql-template-tag';
import type { ServiceName } from '#contracts';
import { joinBytes } from '../json-bytes.js';

/** One of the tables that every service has in its own schema. */
export function table(service: ServiceName, name: string): Sql {
  return raw(`"${service}".${name}`);
}

/**
 * A batch of rows to select from, as in `rows(holds, 'hold (seat int, "ownerId" uuid)')`. Column
 * names are the objects' keys, so camel-case ones need quotes. Each column travels as one array,
 * which PostgreSQL reads several times faster than JSON. The type `utf8` is JSON that is already in
 * bytes, and arrives as text.
 */
export function rows(objects: readonly object[], definition: string): Sql {
  const { alias, columns } = shapes.get(definition) ?? shapes.memo(definition);
  const arrays = columns.map(({ key, type }) => {
    const values = objects.map((object) => (object as Record<string, unknown>)[key]);
    if (type === 'utf8') return unescapedArray(values as Buffer[]);
    if (type.startsWith('json')) {
      const texts = values.map((value) => Buffer.from(JSON.stringify(value ?? null)));
      return sql`${unescapedArray(texts)}::${raw(type)}[]`;
    }
    // The driver quotes and escapes every element, which only text and dates need.
    return sql`${NEVER_QUOTED.has(type) ? bareArray(values) : values}::${raw(type)}[]`;
  });
  // A subquery hides the batch's size from the planner, which can then keep one plan for all.
  return sql`unnest((SELECT ${join(arrays, '), (SELECT ')})) AS ${alias}`;
}

/**
 * A condition on rows that are found by key, hidden from any partial index. Statistics from a quiet
 * hour say that such an index is empty, and in a rush each batch would then read all of it.
 */
export function unindexed(condition: Sql): Sql {
  return sql`(${condition})::int = 1`;
}

/** The driver passes bytes on as they are, where it would escape and encode each string. */
function unescapedArray(texts: readonly Buffer[]): Sql {
  return sql`string_to_array(${joinBytes(texts, '\f')}, chr(12))`;
}

const NEVER_QUOTED = new Set(['uuid', 'int', 'bigint', 'boolean']);

function bareArray(values: unknown[]): string {
  return `{${(values as (string | number | boolean | null | undefined)[]).map((value) => value ?? 'NULL').join()}}`;
}

const shapes = new LRUCache<string, { alias: Sql; columns: { key: string; type: string }[] }>({
  max: 1000,
  memoMethod: (definition) => {
    const [name = '', list = ''] = definition.split(/[()]/);
    const columns = list.split(',').map((column) => {
      const [key = '', type = ''] = column.trim().replaceAll('"', '').split(/\s+/);
      return { key, type };
    });
    return { alias: raw(`${name} (${columns.map(({ key }) => `"${key}"`).join()})`), columns };
  },
});
