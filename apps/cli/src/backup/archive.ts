import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { create, extract } from 'tar';

/** Whole or not at all, and readable by its owner alone, since it holds the keys. */
export async function writeArchive(file: string, folder: string, names: string[]): Promise<void> {
  const partial = `${file}.partial`;
  await rm(partial, { force: true });
  try {
    await pipeline(
      create({ cwd: folder, strict: true }, names),
      createGzip({ level: 1 }),
      createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true }),
    );
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

/** Writes nothing unless gzip's checksum of the whole archive is right. */
export async function extractArchive(file: string, folder: string): Promise<void> {
  await pipeline(createReadStream(file), createGunzip(), new PassThrough().resume());
  await extract({ file, cwd: folder, strict: true, preserveOwner: false });
}
