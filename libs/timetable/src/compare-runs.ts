import { HOUR } from '#contracts';
import { itemAt } from './item-at.js';
import type { Run, Stop } from './run.js';

/** From this far on, new times are nearer to those of the day before or after. */
const ANOTHER_JOURNEY_MS = 12 * HOUR;

type RunComparison =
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

function anotherJourney({ name }: Stop, shift: number): RunComparison {
  const when = `${Math.round(Math.abs(shift) / HOUR)} hours ${shift < 0 ? 'earlier' : 'later'}`;
  return { kind: 'changed', reason: `It calls at ${name} about ${when}. Check its service date.` };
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
    for (const shift of [after.departsAt - before.departsAt, after.arrivesAt - before.arrivesAt]) {
      if (Math.abs(shift) >= ANOTHER_JOURNEY_MS) return anotherJourney(before, shift);
      isRetimed ||= shift !== 0;
    }
  }
  return { kind: isRetimed ? 'retimed' : 'unchanged' };
}

/** Whether a sold run's id no longer stands for its journey, which may now have another id. */
export function isDisplaced(sold: Run, next: Run | undefined): boolean {
  return !next || !leaveTogether(sold, next);
}

/**
 * The id for a planned run, given when each pinned run leaves. It is the latest of its usual id and
 * that id's versions, such as G71_v2_20270102, to be pinned to the same journey, or else a free one.
 */
export function idAmongPinned(planned: Run, departures: ReadonlyMap<string, number>): string {
  let ofSameJourney: string | undefined;
  for (let version = 1; ; version++) {
    const id = version === 1 ? planned.id : planned.id.replace(/_\d+$/, `_v${version}$&`);
    const departsAt = departures.get(id);
    if (departsAt === undefined) return ofSameJourney ?? id;
    if (leavesNear(planned, departsAt)) ofSameJourney = id;
  }
}

/**
 * Whether two runs may be one physical train. A train that a feed gives a new run id keeps its
 * number, or else its path and time.
 */
export function lookAlike(one: Run, other: Run): boolean {
  const [start, otherStart] = [firstStop(one), firstStop(other)];
  const [end, otherEnd] = [lastStop(one), lastStop(other)];
  // Two runs that are never under way together can't put two passengers in one seat.
  const overlap = start.departsAt <= otherEnd.arrivesAt && otherStart.departsAt <= end.arrivesAt;
  if (!overlap || one.id === other.id) return false;
  if (one.trainNumber === other.trainNumber)
    return one.serviceDate === other.serviceDate || leaveTogether(one, other);
  return (
    start.departsAt === otherStart.departsAt &&
    start.code === otherStart.code &&
    end.code === otherEnd.code
  );
}

function leaveTogether(one: Run, other: Run): boolean {
  return leavesNear(one, firstStop(other).departsAt);
}

function leavesNear(run: Run, instant: number): boolean {
  return Math.abs(firstStop(run).departsAt - instant) < ANOTHER_JOURNEY_MS;
}

function firstStop({ stops }: Run): Stop {
  return itemAt(stops, 0);
}

function lastStop({ stops }: Run): Stop {
  return itemAt(stops, stops.length - 1);
}
