import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Plugin } from 'rolldown';

const DIST = fileURLToPath(new URL('../../dist', import.meta.url));

/** What is patched from outside the bundle, or loads a binary from its own folder. */
const LEFT_OUT = [
  join(DIST, 'libs/platform/clock.js'),
  'kafkajs',
  /^@electric-sql\//,
  '@node-rs/argon2',
  'fs-native-extensions',
];

/** A module goes on finding files from where it was built. */
const keepModuleUrls: Plugin = {
  name: 'keep-module-urls',
  transform: {
    filter: { code: 'import.meta.url' },
    handler: (code, path) =>
      code.replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path).href)),
  },
};

/**
 * Joins the built program and its libraries into a few files. Tests start it hundreds of
 * times, and loading thousands of modules one by one is over half the cost of a start.
 */
export async function bundleProgram(plugins: Plugin[] = []): Promise<string> {
  const { build } = await import('rolldown');
  const folder = mkdtempSync(join(DIST, 'bundle-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  await build({
    input: join(DIST, 'apps/cli/main.js'),
    platform: 'node',
    external: LEFT_OUT,
    makeAbsoluteExternalsRelative: false,
    plugins: [keepModuleUrls, ...plugins],
    // Nest and TypeORM name many optional packages that aren't installed.
    logLevel: 'silent',
    // TypeORM knows a migration by the name of its class.
    output: { dir: folder, keepNames: true, strictExecutionOrder: true, comments: false },
  });
  return join(folder, 'main.js');
}
