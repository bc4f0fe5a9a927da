import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SERVICES, sumOf } from '#contracts';
import { query } from '../installation/database.js';
import type { Installation } from '../installation/installation.js';
import { NAMESPACE, withKafka } from '../installation/kafka.js';

export type Gauges = Record<string, number>;

/** The Node options with which a process records its memory. */
export const WITH_MEMORY_PROBE = `--expose-gc --import=${import.meta.resolve('./memory-probe.js')}`;

/** The live objects of each of Railhead's processes, and its resident memory less the young heap. */
export async function readMemory(installation: Installation): Promise<Gauges> {
  const gauges: Gauges = {};
  for (const name of ['gateway', ...SERVICES]) {
    for (const [index, { pid }] of installation.partsNamed(name).entries()) {
      const recorded = await readFile(join(installation.scratch, `memory-${pid}`), 'utf8');
      for (const [kind, megabytes] of Object.entries(JSON.parse(recorded) as Gauges)) {
        gauges[`${name} ${index + 1} ${kind}`] = megabytes;
      }
    }
  }
  return gauges;
}

export async function readBacklogs(installation: Installation): Promise<Gauges> {
  const now = new Date(installation.clock.now()).toISOString();
  const due = (table: string, column: string): string =>
    `(SELECT count(*)::int FROM ${table} WHERE ${column} <= '${now}')`;
  const outboxes = SERVICES.map((service) => due(`"${service}".outbox`, 'due_at'));
  const [stored] = await query<Gauges>(
    installation,
    `SELECT ${outboxes.join(' + ')} AS "outbox rows due",
      ${due('pay.refunds', 'next_attempt_at')} AS "refunds due"`,
  );
  return { ...stored, 'consumer lag': await readLag(installation) };
}

function readLag(installation: Installation): Promise<number> {
  return withKafka(installation, async (_, admin) => {
    let lag = 0;
    for (const service of SERVICES) {
      const groupId = `${NAMESPACE}.${service}`;
      for (const { topic, partitions } of await admin.fetchOffsets({ groupId })) {
        const ends = await admin.fetchTopicOffsets(topic);
        lag += sumOf(ends, ({ high }) => Number(high));
        lag -= sumOf(partitions, ({ offset }) => Math.max(0, Number(offset)));
      }
    }
    return lag;
  });
}
