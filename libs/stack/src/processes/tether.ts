import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import type { Duplex } from 'node:stream';

export interface Command {
  readonly command: string;
  readonly args: readonly string[];
  /** Added to this process's own environment. */
  readonly env?: NodeJS.ProcessEnv;
  readonly cwd?: string;
}

export interface Exit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

export interface TetheredProcess {
  readonly pid: number;
  /** Resolves once the process, and the workers it forked, are gone. */
  readonly exited: Promise<Exit>;
  isRunning(): boolean;
  signal(signal: NodeJS.Signals): void;
}

// The shell leaves a watcher behind and becomes the program. The watcher reads a socket whose
// other end only we hold, so however we die, even by SIGKILL, it wakes and kills its process group.
const TETHER = `( (trap '' HUP INT TERM; read -r _ <&3; kill -s KILL 0) & ); exec "$@"`;

/** Starts a process that the terminal's Ctrl-C doesn't reach and that can't outlive this one. */
export async function spawnTethered(
  { command, args, env, cwd }: Command,
  logFile: string,
): Promise<TetheredProcess> {
  const log = openSync(logFile, 'a', 0o600);
  const child = spawn('/bin/sh', ['-c', TETHER, 'railhead', command, ...args], {
    cwd,
    env: { ...process.env, ...env },
    detached: true,
    stdio: ['ignore', log, log, 'pipe'],
  });
  closeSync(log);
  await once(child, 'spawn');
  const tether = child.stdio[3] as Duplex;
  child.once('exit', () => tether.end());
  return {
    pid: Number(child.pid),
    exited: new Promise((resolve) => {
      child.once('close', (code, signal) => resolve({ code, signal }));
    }),
    isRunning: () => child.exitCode === null && child.signalCode === null,
    signal: (signal) => child.kill(signal),
  };
}
