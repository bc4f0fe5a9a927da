import { execa } from 'execa';
import { SERVICES, serviceVariable } from '#contracts';
import { PROGRAM, type Installation } from '../load/installation.js';
import type { Scene } from './scene.js';
import type { Timings } from './timings.js';

/** The commands that work on a running stack, each from the start of its process to the end. */
export async function walkCommands(
  installation: Installation,
  { files: { feed, operatorFile }, train }: Scene,
  timings: Timings,
): Promise<void> {
  const databases = SERVICES.map(
    (service) =>
      [serviceVariable(service, 'DATABASE_URL'), installation.databaseUrl(service)] as const,
  );
  const env = { ...installation.variables, ...Object.fromEntries(databases) };
  const username = `command${train.legs}`;
  const commands = {
    '--help': [],
    init: [feed, '--output', `${operatorFile}.draft`],
    import: [feed, '--config', operatorFile],
    migrate: [],
    'staff add': [username, '--role', 'clerk'],
    'staff reset': [username],
    'keys retire': [],
    audit: [],
  };
  for (const [name, words] of Object.entries(commands)) {
    await timings.time(`railhead ${name}`, () =>
      execa(process.execPath, [PROGRAM, ...name.split(' '), ...words], { env }),
    );
  }
}
