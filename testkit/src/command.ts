import { join } from 'node:path';
import { isServing, startProcess } from '#stack';
import type { DataFolder, RunningProcess, Variables } from '#stack';

/** Optimises only the hottest parts of PGlite. The rest would double the cost of a start. */
export const QUICK_WASM = '--wasm-tiering-budget=1000000000';

export interface Site {
  /** The script of the `railhead` command. */
  program: string;
  nodeFlags?: readonly string[];
  folder: DataFolder;
  variables: Variables;
}

/** Runs a `railhead` command that serves on a loopback port, and waits until it does. */
export function startCommand(
  { program, nodeFlags = [], folder, variables }: Site,
  name: string,
  port: number,
  words: string[],
): Promise<RunningProcess> {
  return startProcess({
    name,
    command: process.execPath,
    args: [...nodeFlags, program, ...words],
    env: variables,
    logFile: join(folder.path, 'logs', `${name}.log`),
    isReady: async () =>
      (await isServing(`http://127.0.0.1:${port}`)) && (await folder.announced()) !== undefined,
  });
}

export function startStandalone(site: Site, port: number, demo = true): Promise<RunningProcess> {
  const words = ['start', '--port', String(port), '--data', site.folder.path];
  return startCommand(site, 'standalone', port, demo ? [...words, '--demo'] : words);
}
