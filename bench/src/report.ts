import type { Measurement } from './load/measure.js';
import type { TimetableReport } from './national/index.js';

export function formatMeasurement(counts: string, measured: Measurement): string {
  const { perSecond, counted, seconds, refusals, p50Ms, p99Ms } = measured;
  const list = (figures: Record<string, number>): string =>
    Object.entries(figures)
      .map(([name, figure]) => `${name} ${figure}`)
      .join(', ');
  return [
    `${perSecond} ${counts} a second (${counted} in ${seconds} s; ${refusals} requests refused)`,
    ...(p50Ms === null ? [] : [`  latency, ms: median ${p50Ms}, 99th percentile ${String(p99Ms)}`]),
    `  CPU for each, µs: ${list(measured.cpuMicrosecondsEach)}`,
    `  memory, MB: ${list(measured.memoryMb)}`,
  ].join('\n');
}

export function formatTimetable(report: TimetableReport): string {
  const { importSeconds, restartSeconds, megabytes, tenTimes } = report;
  const times = ({ p50, p99 }: TimetableReport['direct']): string =>
    `median ${p50.toFixed(1)}, 99th percentile ${p99.toFixed(1)}`;
  return [
    `import ${importSeconds.toFixed(1)} s; restart to ready ${restartSeconds.toFixed(1)} s; ticket service ${megabytes} MB`,
    `  direct search, ms: ${times(report.direct)}`,
    `  transfer search, ms: ${times(report.transfer)}`,
    `  bookings meanwhile, ms: ${times(report.booking)}`,
    `  at ten times the size: ${tenTimes.importTime.toFixed(1)} times the import, ${tenTimes.memory.toFixed(1)} times the memory`,
  ].join('\n');
}
