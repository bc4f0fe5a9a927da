import { hash } from 'node:crypto';
import type { Client } from 'pg';
import type { Sql } from 'sql-template-tag';
import { SECOND } from '#contracts';
import { isStaleStatement } from './faults.js';

/** Each costs every connection some memory. The product has a few hundred. */
const MAX_STATEMENTS = 1000;
/** A plan made for a nearly empty table scans it, which a rush makes ruinous within seconds. */
const PLAN_LIFETIME_MS = SECOND;

const names = new Map<string, string>();
const plannedAt = new WeakMap<Client, number>();

function nameOf(text: string): string | undefined {
  if (!names.has(text) && names.size < MAX_STATEMENTS) names.set(text, hash('sha1', text));
  return names.get(text);
}

/** Runs a statement under a name, since planning a batch's statement costs more than ten orders. */
export async function runPrepared<Row>(connection: Client, { text, values }: Sql): Promise<Row[]> {
  const now = performance.now();
  if (now - (plannedAt.get(connection) ?? 0) > PLAN_LIFETIME_MS) {
    plannedAt.set(connection, now);
    await connection.query('DISCARD PLANS');
  }
  const name = values.length > 0 ? nameOf(text) : undefined;
  try {
    return (await connection.query({ name, text, values })).rows as Row[];
  } catch (error) {
    // Under its old name it would fail for as long as each connection lasts.
    if (name && isStaleStatement(error)) names.set(text, hash('sha1', name));
    throw error;
  }
}
