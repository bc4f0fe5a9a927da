import sql, { raw, type Sql } from 'sql-template-tag';
import type { ServiceName } from '#contracts';

/** One of the tables that every service has in its own schema. */
export function table(service: ServiceName, name: string): Sql {
  return raw(`"${service}".${name}`);
}

/**
 * A batch of rows as one parameter, to select from: `rows(holds, 'hold (seat int, legs int4range)')`.
 * Column names are the objects' keys, so camel-case ones need quotes.
 */
export function rows(objects: readonly object[], definition: string): Sql {
  return sql`json_to_recordset(${JSON.stringify(objects)}::json) AS ${raw(definition)}`;
}
