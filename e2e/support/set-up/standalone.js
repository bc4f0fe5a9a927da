// Jest's global set-up. Creating a database is half of what a standalone server's first start
// costs, so it is done once, and each suite starts from a copy.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { execa } from 'execa';
import { QUICK_WASM } from '#testkit';
import { shareBundle } from './bundle.js';

const FLAGS = [QUICK_WASM, '--input-type=module'];
const CREATE = `
  const { EmbeddedDatabase, Log } = await import('#platform');
  const database = await EmbeddedDatabase.open(process.argv[1], new Log('test', 'silent'));
  await database.close();
  process.exit();`;

async function createEmptyDatabase() {
  const folder = mkdtempSync(join(tmpdir(), 'railhead-empty-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  await execa(process.execPath, [...FLAGS, '--eval', CREATE, folder]);
  process.env.TEST_EMPTY_DATABASE = folder;
}

export default async function setUpStandalone() {
  await Promise.all([shareBundle(), createEmptyDatabase()]);
}
