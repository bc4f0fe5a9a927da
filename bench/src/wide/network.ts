import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import type { TripRequest } from '#contracts';
import { clockTime, writeNationalNetwork, type NetworkFiles } from '../national/write-network.js';
import { daysAhead } from '../scenarios/demand.js';

export interface Train {
  number: string;
  legs: number;
}

export const SHORT_TRAIN: Train = { number: 'G90003', legs: 2 };
export const LONG_TRAIN: Train = { number: 'G90071', legs: 70 };

const UNLIMITED = 1_000_000;
const RULES = {
  selling: { presaleDays: 366, oneUnpaidOrder: false, maxCancellationsPerDay: UNLIMITED },
  rateLimits: { accountPerSecond: UNLIMITED, addressPerSecond: UNLIMITED },
};

export function tripOn({ number, legs }: Train, day: number, from = 0, to = legs): TripRequest {
  const runId = `${number}_${daysAhead(day).replaceAll('-', '')}`;
  return { runId, from: `L${from}`, to: `L${to}` };
}

/** The generated network, and the two trains on a line of their own. */
export async function writeNetwork(folder: string, scale: number): Promise<NetworkFiles> {
  const files = await writeNationalNetwork(folder, scale);
  const trains = [SHORT_TRAIN, LONG_TRAIN];
  const stopsOf = ({ legs }: Train): number[] => [...Array(legs + 1).keys()];
  const tables = {
    stops: stopsOf(LONG_TRAIN).map((stop) => `L${stop},Halt ${stop},Town ${stop}`),
    trips: trains.map(({ number }) => `${number},G,daily`),
    stop_times: trains.flatMap((train) =>
      stopsOf(train).map((stop) => {
        const time = clockTime(360 + stop * 12);
        return [train.number, stop, `L${stop}`, time, time, stop * 30].join();
      }),
    ),
  };
  for (const [name, lines] of Object.entries(tables)) {
    await appendFile(join(files.feed, `${name}.txt`), `${lines.join('\n')}\n`);
  }
  const operator = parseDocument(await readFile(files.operatorFile, 'utf8'));
  operator.set('rules', RULES);
  await writeFile(files.operatorFile, operator.toString());
  return files;
}
