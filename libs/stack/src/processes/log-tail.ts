import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';

const TAIL_BYTES = 8_192;
const TAIL_LINES = 25;

/** An error that ends with the last lines of the log, where the cause usually stands. */
export async function errorWithLog(problem: string, logFile: string): Promise<Error> {
  const { size } = await stat(logFile);
  const tail = await text(createReadStream(logFile, { start: Math.max(0, size - TAIL_BYTES) }));
  const lines = tail.trimEnd().split('\n').slice(-TAIL_LINES);
  return new Error(`${problem}. The end of ${logFile}:\n${lines.join('\n')}`);
}
