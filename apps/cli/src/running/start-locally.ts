import { fileURLToPath } from 'node:url';
import { startStack, type Stack, type StackOptions } from '#stack';
import { startStandalone, type LocalInstallation } from './standalone.js';

export const DEFAULT_FOLDERS = { standalone: '.railhead/standalone', stack: '.railhead/stack' };
export type Kind = keyof typeof DEFAULT_FOLDERS;

const PROGRAM = fileURLToPath(new URL('../main.js', import.meta.url));

export function startLocally(
  kind: Kind,
  options: Omit<StackOptions, 'program'>,
): Promise<LocalInstallation | Stack> {
  return kind === 'stack' ? startStack({ ...options, program: PROGRAM }) : startStandalone(options);
}
