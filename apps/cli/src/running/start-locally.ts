import { fileURLToPath } from 'node:url';
import { startStack, type Purpose, type Stack, type StackOptions } from '#stack';
import { requireFreeAddress } from './free-address.js';
import { startStandalone, type LocalInstallation } from './standalone.js';

export type Kind = Purpose['kind'];

const PROGRAM = fileURLToPath(new URL('../main.js', import.meta.url));

export async function startLocally(
  kind: Kind,
  options: Omit<StackOptions, 'program'>,
): Promise<LocalInstallation | Stack> {
  // A server already on this folder is the better explanation, and opening the folder gives it.
  if (await options.folder.tryLock()) await requireFreeAddress(options);
  return kind === 'stack' ? startStack({ ...options, program: PROGRAM }) : startStandalone(options);
}
