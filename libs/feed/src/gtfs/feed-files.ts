import { readFile, readdir, stat } from 'node:fs/promises';
import { join, win32 } from 'node:path';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import { sumOf } from '#contracts';
import { FeedError } from './feed-error.js';
import { FEED_LIMITS, MEGABYTE } from './limits.js';

const TABLE_NAMES = [
  'agency',
  'stops',
  'routes',
  'trips',
  'stop_times',
  'calendar',
  'calendar_dates',
  'frequencies',
  'transfers',
  'translations',
  'fare_attributes',
  'fare_rules',
] as const;

export type TableName = (typeof TABLE_NAMES)[number];
export type FeedFiles = Map<TableName, Uint8Array>;

/** A folder's path, a zip's path or a zip's bytes. */
export type FeedSource = string | Uint8Array;

interface FeedFile {
  path: string;
  size: number;
  read: () => Promise<Uint8Array>;
}

function tableOf(path: string): TableName | undefined {
  // Zips made on Windows can have either kind of slash.
  const name = /^(\w+)(\.txt|\.csv)+$/.exec(win32.basename(path).toLowerCase())?.[1];
  return TABLE_NAMES.find((table) => table === name);
}

function checkSize(what: string, bytes: number, limit: number): void {
  if (bytes <= limit) return;
  const size = Math.ceil(bytes / MEGABYTE);
  throw new FeedError(`${what} ${size} MB, over the limit of ${limit / MEGABYTE} MB.`);
}

async function listFolder(folder: string): Promise<FeedFile[]> {
  const paths = (await readdir(folder)).filter(tableOf).map((name) => join(folder, name));
  return Promise.all(
    paths.map(async (path) => ({
      path,
      size: (await stat(path)).size,
      read: () => readFile(path),
    })),
  );
}

// The reader stops at an entry's declared size, so a bomb can't get past the limit by lying.
async function listZip(bytes: Uint8Array): Promise<FeedFile[]> {
  checkSize('The zip is', bytes.length, FEED_LIMITS.zipBytes);
  const zip = new ZipReader(new Uint8ArrayReader(bytes), { checkCrc32: true });
  const files: FeedFile[] = [];
  let entries = 0;
  for await (const entry of zip.getEntriesGenerator()) {
    if (++entries > FEED_LIMITS.zipEntries) {
      throw new FeedError(`The zip has more files than the limit of ${FEED_LIMITS.zipEntries}.`);
    }
    if (entry.directory) continue;
    files.push({
      path: entry.filename,
      size: entry.uncompressedSize,
      read: () => entry.getData(new Uint8ArrayWriter()),
    });
  }
  return files;
}

async function listFiles(source: FeedSource): Promise<FeedFile[]> {
  if (typeof source !== 'string') return listZip(source);
  const found = await stat(source);
  if (found.isDirectory()) return listFolder(source);
  checkSize('The zip is', found.size, FEED_LIMITS.zipBytes);
  return listZip(await readFile(source));
}

async function readTables(files: FeedFile[]): Promise<FeedFiles> {
  const tables = new Map<TableName, FeedFile>();
  for (const file of files) {
    const table = tableOf(file.path);
    if (!table) continue;
    const twin = tables.get(table);
    if (twin) throw new FeedError(`The feed has both ${twin.path} and ${file.path}. Keep one.`);
    tables.set(table, file);
  }
  const size = sumOf([...tables.values()], (file) => file.size);
  checkSize("The feed's tables come to", size, FEED_LIMITS.tableBytes);

  const contents: FeedFiles = new Map();
  for (const [table, file] of tables) contents.set(table, await file.read());
  return contents;
}

export async function loadFeedFiles(source: FeedSource): Promise<FeedFiles> {
  try {
    return await readTables(await listFiles(source));
  } catch (error) {
    if (error instanceof FeedError) throw error;
    const cause = error instanceof Error ? error.message : String(error);
    throw new FeedError(`The feed can't be opened as a folder or a zip (${cause}).`);
  }
}

/** A zip of the tables that `readFeed` reads, for uploading. */
export async function packFeed(path: string): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter());
  for (const [table, bytes] of await loadFeedFiles(path)) {
    await zip.add(`${table}.txt`, new Uint8ArrayReader(bytes));
  }
  return zip.close();
}
