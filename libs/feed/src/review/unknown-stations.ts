import type { Operator } from '#contracts';
import type { TimetableData } from '#timetable';

/** Station codes that the operator file names and the timetable lacks: most likely misspelt. */
export function unknownStationCodes(operator: Operator, { stations }: TimetableData): string[] {
  const known = new Set(stations.map(({ code }) => code));
  const named = new Set([
    ...Object.keys(operator.rules.selling.stationReleaseTimes),
    ...Object.values(operator.cities).flat(),
    ...operator.quotas.flatMap(({ from = [], to = [] }) => [...from, ...to]),
    ...operator.fareTables.flatMap(({ fares }) =>
      Object.entries(fares).flatMap(([from, row]) => [from, ...Object.keys(row)]),
    ),
  ]);
  return [...named].filter((code) => !known.has(code));
}
