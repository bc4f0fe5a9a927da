import { open, type FileHandle } from 'node:fs/promises';
import { tryLock } from 'fs-native-extensions';

/** Answers nothing if the lock is taken. Closing the file, or dying, releases it. */
export async function tryLockFile(path: string): Promise<FileHandle | undefined> {
  const file = await open(path, 'a', 0o600);
  if (tryLock(file.fd)) return file;
  await file.close();
  return undefined;
}
