import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf } from '#platform';
import { DataFolder, tryLockFile } from '#stack';
import { extractArchive, writeArchive } from '../backup/archive.js';
import { CONTENTS, snapshotFolder, takeSnapshot } from '../backup/snapshots.js';
import { lockOrFindRunning, namedFolder, type Target } from '../running/with-services.js';

export async function backUp(file: string, target: Target): Promise<void> {
  const folder = await namedFolder(target, 'Back up services with pg_dump');
  if ((await folder.requireInstallation()).kind === 'stack') {
    throw new Error(`${folder.path} belongs to a stack. Stop it, and copy the whole folder`);
  }
  if (existsSync(file)) throw new Error(`${file} already exists. Choose another name`);
  if (!existsSync(dirname(file))) throw new Error(`There is no folder ${dirname(file)}`);
  const turn = await tryLockFile(join(folder.path, 'backup.lock'));
  if (!turn) throw new Error(`Another backup of ${folder.path} is being made`);

  const snapshot = snapshotFolder(folder);
  await rm(snapshot, { recursive: true, force: true });
  try {
    const snapshotUrl = (await lockOrFindRunning(folder))?.SNAPSHOT_URL;
    if (snapshotUrl) await takeSnapshot(snapshotUrl);
    await writeArchive(file, snapshotUrl ? snapshot : folder.path, CONTENTS);
  } finally {
    await rm(snapshot, { recursive: true, force: true });
    await Promise.all([folder.close(), turn.close()]);
  }
  console.log(`Wrote ${file}. It holds the installation's keys, so keep it private`);
}

export async function restore(file: string, { data }: { data: string }): Promise<void> {
  if (!existsSync(file)) throw new Error(`There is no file ${file}`);
  const folder = new DataFolder(data);
  if (folder.holdsData() || !(await folder.tryLock())) {
    throw new Error(`${folder.path} already holds an installation. Restore into a new folder`);
  }
  const unpacked = new DataFolder(await mkdtemp(join(folder.path, 'restoring-')));
  try {
    await unpack(file, unpacked);
    await folder.restoreFrom(unpacked);
  } finally {
    await rm(unpacked.path, { recursive: true, force: true });
    await folder.close();
  }
  console.log(`Restored ${file} into ${folder.path}. Everyone must log in again`);
}

async function unpack(file: string, folder: DataFolder): Promise<void> {
  try {
    await extractArchive(file, folder.path);
    const missing = CONTENTS.find((name) => !existsSync(join(folder.path, name)));
    if (missing) throw new Error(`it has no ${missing}`);
    await folder.requireInstallation();
  } catch (error) {
    throw new Error(`Nothing was restored from ${file}: ${explain(error)}`, { cause: error });
  }
}

function explain(error: unknown): string {
  const { code = '' } = error as NodeJS.ErrnoException;
  const hint = /^(Z|TAR)_/.test(code) ? 'it is damaged, or was not made by railhead backup: ' : '';
  return hint + messageOf(error);
}
