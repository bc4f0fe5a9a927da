import { readdirSync, readFileSync } from 'node:fs';

export type Usage = Record<string, { cpuMs: number; rssMb: number }>;

const MS_PER_TICK = 10;
const PAGES_PER_MB = 256;
/** Positions in Linux's /proc/PID/stat, after the command's name. */
const FIELD = { parent: 1, ownTicks: [11, 12], childTicks: [13, 14], pages: 21 };
/** Positions in /proc/stat. */
const MACHINE_FIELD = { idleTicks: [4, 5], stolenTicks: [8] };

function statOf(pid: string): number[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .map(Number);
  } catch {
    // It ended after the folder was listed.
    return [];
  }
}

function cpuMs(stat: number[], fields: number[]): number {
  return fields.reduce((sum, field) => sum + (stat[field] ?? 0), 0) * MS_PER_TICK;
}

/** Time that no process got: the cores were idle, or a virtual machine's host took them. */
function unusedTime(): Usage {
  const ticks = readFileSync('/proc/stat', 'utf8').split(/\s+/).map(Number);
  return {
    idle: { cpuMs: cpuMs(ticks, MACHINE_FIELD.idleTicks), rssMb: 0 },
    stolen: { cpuMs: cpuMs(ticks, MACHINE_FIELD.stolenTicks), rssMb: 0 },
  };
}

/** CPU time so far of each process and its workers, and the memory of the process itself. */
export function usageOf(processes: readonly { name: string; pid: number }[]): Usage {
  const stats = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map(statOf);
  // wrk is the only child of ours that has ended.
  const usage: Usage = { wrk: { cpuMs: cpuMs(statOf('self'), FIELD.childTicks), rssMb: 0 } };
  for (const { name, pid } of processes) {
    const total = (usage[name] ??= { cpuMs: 0, rssMb: 0 });
    for (const stat of [
      statOf(String(pid)),
      ...stats.filter((each) => each[FIELD.parent] === pid),
    ]) {
      total.cpuMs += cpuMs(stat, [...FIELD.ownTicks, ...FIELD.childTicks]);
    }
    total.rssMb += Math.round((statOf(String(pid))[FIELD.pages] ?? 0) / PAGES_PER_MB);
  }
  return { ...usage, ...unusedTime() };
}
