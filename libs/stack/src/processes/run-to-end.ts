import { errorWithLog } from './log-tail.js';
import { spawnTethered, type Command } from './tether.js';

/** Runs a step of setting up, which must succeed. */
export async function runToEnd(step: string, command: Command, logFile: string): Promise<void> {
  const child = await spawnTethered(command, logFile);
  const { code } = await child.exited;
  if (code !== 0) throw await errorWithLog(`${step} failed`, logFile);
}
