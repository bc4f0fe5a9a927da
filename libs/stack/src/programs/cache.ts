import { existsSync } from 'node:fs';
import { mkdir, rm, symlink, type FileHandle } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLockFile } from '../processes/file-lock.js';
import { runToEnd } from '../processes/run-to-end.js';
import type { Command } from '../processes/tether.js';
import { alreadyHere, type Need, type OnProgress, type Source } from './path.js';

export interface Installation {
  /** Its folder in the cache. Holds the version, so that a new one is installed afresh. */
  readonly key: string;
  readonly title: string;
  readonly need: Need;
  /** The command that fills `target`. Its own files can go in `workFolder`, where it runs. */
  installer(target: string, workFolder: string): Promise<Command> | Command;
}

const PROGRESS_INTERVAL_MS = 10_000;
const LOCK_INTERVAL_MS = 200;

/** The folder of an installation, which is made if the cache doesn't have it. */
export function fromCache(installation: Installation): Source<string> {
  const home = join(cacheFolder(), installation.key);
  const installed = join(home, 'installed');
  if (existsSync(installed)) return alreadyHere(installed);
  return {
    needs: [installation.need],
    async obtain(onProgress) {
      await withProgress(installation.title, home, onProgress, () =>
        installOnce(installation, home, installed),
      );
      return installed;
    },
  };
}

function cacheFolder(): string {
  const { RAILHEAD_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(RAILHEAD_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'railhead'));
}

// A conda environment can't be moved, so a link, made last, is what publishes an installation.
async function installOnce(
  installation: Installation,
  home: string,
  installed: string,
): Promise<void> {
  await mkdir(home, { recursive: true });
  const lock = await waitForLock(join(home, 'lock'));
  try {
    if (existsSync(installed)) return;
    const workFolder = join(home, 'work');
    await rm(installed, { force: true });
    await rm(workFolder, { recursive: true, force: true });
    await mkdir(workFolder);
    const target = join(workFolder, 'files');
    const command = { ...(await installation.installer(target, workFolder)), cwd: workFolder };
    await runToEnd(`Installing ${installation.title}`, command, join(workFolder, 'install.log'));
    await symlink(target, installed);
  } finally {
    await lock.close();
  }
}

async function waitForLock(path: string): Promise<FileHandle> {
  for (;;) {
    const lock = await tryLockFile(path);
    if (lock) return lock;
    await sleep(LOCK_INTERVAL_MS);
  }
}

async function withProgress(
  title: string,
  home: string,
  onProgress: OnProgress,
  install: () => Promise<void>,
): Promise<void> {
  const startedAt = performance.now();
  const seconds = (): number => Math.round((performance.now() - startedAt) / 1000);
  onProgress(`Installing ${title} into ${home}`);
  const reminder = setInterval(
    () => onProgress(`Still installing ${title} (${seconds()} s)`),
    PROGRESS_INTERVAL_MS,
  );
  await install().finally(() => clearInterval(reminder));
  onProgress(`Installed ${title} in ${seconds()} s`);
}
