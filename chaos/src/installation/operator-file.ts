import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import { DEMO_FOLDER } from '#feed';
import { SEATS, TRAIN } from '../railway.js';

const PLENTY = 1_000_000;

/** The demo's file with a short train, orders that soon expire, and no limits in the way. */
export async function writeOperatorFile(path: string): Promise<void> {
  const file = parseDocument(await readFile(join(DEMO_FOLDER, 'operator.yaml'), 'utf8'));
  for (const [seatClass, seats] of Object.entries(SEATS)) {
    const carriage = { kind: 'seats', seatClass, pattern: 'AC', rows: seats / 2 };
    file.setIn(['carriages', seatClass], carriage);
  }
  file.setIn(['sets', 'short'], Object.keys(SEATS));
  file.set('trains', [{ trains: [TRAIN], set: 'short' }, ...(file.toJS() as Trains).trains]);
  file.set('paymentProviders', ['stripe']);
  file.set('rules', {
    selling: { paymentMinutes: 1, maxCancellationsPerDay: PLENTY },
    rateLimits: { accountPerSecond: PLENTY, addressPerSecond: PLENTY },
  });
  await writeFile(path, file.toString());
}

interface Trains {
  trains: object[];
}
