import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorWithLog } from './log-tail.js';
import { spawnTethered, type Command, type Exit, type TetheredProcess } from './tether.js';

export interface ProcessOptions extends Command {
  readonly name: string;
  /** Takes the process's output, after what earlier starts wrote. */
  readonly logFile: string;
  /** Asked until it answers true. A rejection means "not yet". */
  readonly isReady: () => Promise<boolean>;
  readonly stopSignal?: NodeJS.Signals;
  readonly startTimeoutMs?: number;
  readonly stopTimeoutMs?: number;
}

const POLL_INTERVAL_MS = 100;
const START_TIMEOUT_MS = 120_000;
const STOP_TIMEOUT_MS = 20_000;

/** Resolves once the process is ready. If it never is, the error quotes its log. */
export async function startProcess(options: ProcessOptions): Promise<RunningProcess> {
  await mkdir(dirname(options.logFile), { recursive: true });
  const child = await spawnTethered(options, options.logFile);
  await waitUntilReady(child, options);
  return new RunningProcess(options, child);
}

export class RunningProcess {
  constructor(
    private readonly options: ProcessOptions,
    private child: TetheredProcess,
  ) {}

  get name(): string {
    return this.options.name;
  }

  get pid(): number {
    return this.child.pid;
  }

  /** The end of the process that runs now. A restart brings a new promise. */
  get exited(): Promise<Exit> {
    return this.child.exited;
  }

  /** Asks the process to stop, and kills it if it takes too long. */
  async stop(): Promise<void> {
    const { child, options } = this;
    const { stopSignal = 'SIGTERM', stopTimeoutMs = STOP_TIMEOUT_MS } = options;
    const deadline = setTimeout(() => child.signal('SIGKILL'), stopTimeoutMs);
    child.signal(stopSignal);
    await child.exited;
    clearTimeout(deadline);
  }

  async kill(): Promise<void> {
    this.child.signal('SIGKILL');
    await this.child.exited;
  }

  /** Stops the process if it still runs, then starts the same command and waits for it. */
  async restart(): Promise<void> {
    await this.stop();
    this.child = await spawnTethered(this.options, this.options.logFile);
    await waitUntilReady(this.child, this.options);
  }
}

async function waitUntilReady(child: TetheredProcess, options: ProcessOptions): Promise<void> {
  const { name, logFile, isReady, startTimeoutMs = START_TIMEOUT_MS } = options;
  // Killing a late process ends the wait even if a readiness check hangs.
  const deadline = setTimeout(() => child.signal('SIGKILL'), startTimeoutMs);
  const startedAt = performance.now();
  const ended = child.exited.then(() => false);
  try {
    while (child.isRunning()) {
      if (await Promise.race([isReady().catch(() => false), ended])) return;
      await sleep(POLL_INTERVAL_MS);
    }
  } finally {
    clearTimeout(deadline);
  }
  const { code, signal } = await child.exited;
  const problem =
    performance.now() - startedAt < startTimeoutMs
      ? `ended with ${signal ?? `status ${String(code)}`} before it was ready`
      : `was not ready after ${startTimeoutMs / 1000} s`;
  throw await errorWithLog(`${name} ${problem}`, logFile);
}
