import { resolve } from 'node:path';
import { loadOperatorFile } from '#feed';
import { DataFolder, type GatewayAddress, type Stack } from '#stack';
import { defaultFolder } from '../running/default-folders.js';
import { startLocally, type Kind } from '../running/start-locally.js';
import { stopRequested } from '../running/stop-requested.js';

export interface StartOptions extends GatewayAddress {
  data?: string;
  config?: string;
  demo?: boolean;
}

/** `railhead start` and `railhead stack`. */
export async function start(kind: Kind, options: StartOptions): Promise<void> {
  const { host, port, config, demo = false } = options;
  // The ticket service reads it too, but only once everything else has started.
  if (config !== undefined) await loadOperatorFile(config);
  const stopping = stopRequested();
  const folder = new DataFolder(options.data ?? defaultFolder({ kind, demo }));
  const running = await startLocally(kind, {
    folder,
    demo,
    host,
    port,
    variables: config ? { RAILHEAD_OPERATOR_FILE: resolve(config) } : {},
    onProgress: console.log,
  });

  console.log(`Railhead is running at ${running.url}`);
  console.log(`  API reference  ${running.url}/docs`);
  console.log(`  Data           ${folder.path}`);
  const password = running.variables.RAILHEAD_DEMO_PASSWORD;
  if (password) {
    console.log(`  Demo login     demo / ${password}`);
    console.log(`  Demo staff     operator, clerk, agent and conductor, with the same password`);
  }

  try {
    await Promise.race([stopping, ...('processes' in running ? [firstExit(running)] : [])]);
  } finally {
    await running.stop();
  }
}

/** A stack with a part missing would look alive and sell nothing. */
async function firstExit({ processes, servers }: Stack): Promise<never> {
  const all = [
    servers.postgres,
    servers.redis,
    servers.kafka,
    ...processes.map((each) => each.process),
  ];
  const name = await Promise.race(all.map((each) => each.exited.then(() => each.name)));
  throw new Error(`${name} stopped; its log is in the data folder`);
}
