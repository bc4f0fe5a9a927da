import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fromCondaForge, startProcess } from '#stack';

export const CHECKOUT = fileURLToPath(new URL('../../..', import.meta.url));

/** Installing and building take far longer than a test may by default. */
export const SLOW = 600_000;

/** Changes to the environment that leave none of this checkout's npm, wireit or tools in reach. */
export const OUTSIDE: NodeJS.ProcessEnv = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^(npm_|WIREIT_|RAILHEAD_|INIT_CWD$|NODE_ENV$)/.test(name))
      .map((name) => [name, undefined]),
  ),
  PATH: process.env
    .PATH!.split(':')
    .filter((folder) => !folder.includes('node_modules/.bin'))
    .join(':'),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_update_notifier: 'false',
};

export function tool(program: string, condaPackage = program) {
  return fromCondaForge({ program, condaPackage }).obtain(() => undefined);
}

/** A folder outside the checkout for one test file, and the processes to stop when it ends. */
export function useWorkshop() {
  const folder = mkdtempSync(join(tmpdir(), 'railhead-deploy-'));
  const running: { stop(): Promise<void> }[] = [];
  afterAll(async () => {
    for (const each of running.reverse()) await each.stop();
    await rm(folder, { recursive: true, force: true });
  }, SLOW);

  const path = (...parts: string[]) => join(folder, ...parts);
  const keep = <Running extends (typeof running)[number]>(each: Running) => {
    running.push(each);
    return each;
  };
  const start = async (options: Omit<Parameters<typeof startProcess>[0], 'logFile'>) =>
    keep(await startProcess({ ...options, logFile: path('logs', `${options.name}.log`) }));
  return { path, keep, start };
}

export type Workshop = ReturnType<typeof useWorkshop>;
