import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { DataFolder, freePort, startStack, type Stack } from '#stack';
import type { NetworkFiles } from './write-network.js';

const PROGRAM = fileURLToPath(new URL('../../apps/cli/main.js', import.meta.url));

export interface Installation {
  stack: Stack;
  /** Times `railhead import`, as an operator would run it. */
  importSeconds: (files: NetworkFiles) => Promise<number>;
  /** Stops the ticket service, and times it from its start until it is ready. */
  restartSeconds: () => Promise<number>;
  /** The ticket service's resident memory. */
  megabytes: () => Promise<number>;
}

async function secondsTaken(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Starts a stack, and stops it after `work`. */
export async function withInstallation<Result>(
  folder: string,
  work: (installation: Installation) => Promise<Result>,
): Promise<Result> {
  const data = join(folder, 'data');
  const stack = await startStack({
    host: '127.0.0.1',
    port: await freePort(),
    folder: new DataFolder(data),
    demo: true,
    program: PROGRAM,
    onProgress: () => undefined,
  });
  try {
    const ticket = stack.processes.find(({ service }) => service === 'ticket')?.process;
    if (!ticket) throw new Error('The stack has no ticket service');
    return await work({
      stack,
      importSeconds: ({ feed, operatorFile }) =>
        secondsTaken(() =>
          execa(process.execPath, [
            PROGRAM,
            'import',
            feed,
            '--config',
            operatorFile,
            '--data',
            data,
          ]),
        ),
      restartSeconds: () => ticket.stop().then(() => secondsTaken(() => ticket.restart())),
      megabytes: async () => {
        const { stdout } = await execa('ps', ['-o', 'rss=', '-p', String(ticket.pid)]);
        return Number(stdout) / 1024;
      },
    });
  } finally {
    await stack.stop();
  }
}
