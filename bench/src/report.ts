import type { Measurement } from './load/measure.js';

export function formatMeasurement(scenario: string, counts: string, measured: Measurement): string {
  const { perSecond, counted, seconds, refusals, p50Ms, p99Ms } = measured;
  const list = (figures: Record<string, number>): string =>
    Object.entries(figures)
      .map(([name, figure]) => `${name} ${figure}`)
      .join(', ');
  return [
    `${scenario}: ${perSecond} ${counts} a second (${counted} in ${seconds} s; ${refusals} requests refused)`,
    ...(p50Ms === null ? [] : [`  latency, ms: median ${p50Ms}, 99th percentile ${String(p99Ms)}`]),
    `  CPU for each, µs: ${list(measured.cpuMicrosecondsEach)}`,
    `  memory, MB: ${list(measured.memoryMb)}`,
  ].join('\n');
}
