import { itemAt } from './item-at.js';
import type { Run, Stop } from './run.js';

export type RunComparison =
  { kind: 'unchanged' } | { kind: 'retimed' } | { kind: 'changed'; reason: string };

function namesMissingFrom(run: Run, stops: Stop[]): string {
  const codes = new Set(run.stops.map((stop) => stop.code));
  const missing = stops.filter((stop) => !codes.has(stop.code));
  return missing.map((stop) => stop.name).join(', ');
}

function changeOfStations(sold: Run, next: Run): string | undefined {
  const dropped = namesMissingFrom(next, sold.stops);
  const added = namesMissingFrom(sold, next.stops);
  if (dropped && added) return `It no longer calls at ${dropped}, and now calls at ${added}.`;
  if (dropped) return `It no longer calls at ${dropped}.`;
  if (added) return `It now also calls at ${added}.`;
  if (sold.stops.length !== next.stops.length) {
    return `It makes ${next.stops.length} stops at the same stations, not ${sold.stops.length}.`;
  }
  const isReordered = sold.stops.some((stop, position) => stop.code !== next.stops[position]?.code);
  return isReordered ? 'It calls at its stations in another order.' : undefined;
}

/**
 * What a new timetable does to a run whose tickets are sold; `next` is absent if it drops the run.
 * Names, distances and fare zones don't count, since they change no ticket.
 */
export function compareRuns(sold: Run, next: Run | undefined): RunComparison {
  if (!next) return { kind: 'changed', reason: 'It is no longer in the timetable.' };
  const reason = changeOfStations(sold, next);
  if (reason) return { kind: 'changed', reason };

  let isRetimed = false;
  for (const [position, before] of sold.stops.entries()) {
    const after = itemAt(next.stops, position);
    if (before.boards && !after.boards) {
      return { kind: 'changed', reason: `Passengers can no longer board at ${before.name}.` };
    }
    if (before.alights && !after.alights) {
      return { kind: 'changed', reason: `Passengers can no longer alight at ${before.name}.` };
    }
    isRetimed ||= before.arrivesAt !== after.arrivesAt || before.departsAt !== after.departsAt;
  }
  return { kind: isRetimed ? 'retimed' : 'unchanged' };
}
