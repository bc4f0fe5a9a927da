import { readFileSync } from 'node:fs';
import { runToEnd } from '../processes/run-to-end.js';
import type { Command } from '../processes/tether.js';
import type { Need } from '../programs/path.js';

// PostgreSQL refuses to run as root, so under root it runs as `nobody`. That account can't enter
// /root or a private checkout, where the data and programs may lie. Rather than open those folders
// to everyone, we let these processes keep the one capability that passes through them.
const NOBODY = 65_534;
const READ_SEARCH_BIT = 1n << 2n;

function isRoot(): boolean {
  return process.getuid?.() === 0;
}

export function accountNeeds(): Need[] {
  return isRoot() ? [{ tool: 'setpriv', purpose: 'run PostgreSQL, which refuses root' }] : [];
}

export function asPostgresAccount(command: string, args: readonly string[]): Command {
  if (!isRoot()) return { command, args };
  const capability = passingCapability();
  return {
    command: 'setpriv',
    args: [
      ...[`--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups', '--no-new-privs'],
      ...[`--inh-caps=-all,+${capability}`, `--ambient-caps=-all,+${capability}`],
      // Without this, access(2) ignores the capability and PostgreSQL can't find its own programs.
      '--securebits=+no_setuid_fixup',
      ...['--', command, ...args],
    ],
  };
}

export async function giveToPostgresAccount(folder: string, logFile: string): Promise<void> {
  if (!isRoot()) return;
  const command = { command: 'chown', args: ['-R', `${NOBODY}:${NOBODY}`, folder] };
  await runToEnd('Handing PostgreSQL its folder', command, logFile);
}

/** The capability that only reads, except in a container that has just the wider one. */
function passingCapability(): string {
  const held = /^CapEff:\s*(\w+)/m.exec(readFileSync('/proc/self/status', 'utf8'))?.[1] ?? '0';
  return BigInt(`0x${held}`) & READ_SEARCH_BIT ? 'dac_read_search' : 'dac_override';
}
