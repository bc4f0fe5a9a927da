import { itemAt } from '#timetable';
import { RowFault } from './feed-error.js';
import { fillGaps } from './fill-gaps.js';

export interface Point {
  latitude: number;
  longitude: number;
}

interface Waypoint {
  line: number;
  place: { id: string; point: Point | undefined };
  /** `shape_dist_traveled`, in a unit that GTFS leaves unsaid. */
  travelled: number | undefined;
}

const EARTH_RADIUS_KM = 6371;
const RADIANS = Math.PI / 180;
/** Feet, metres, kilometres and miles. */
const UNITS_IN_KM = [0.0003048, 0.001, 1, 1.609344];
/** No track is shorter than the straight line, but coordinates can be rough. */
const LEAST_DETOUR = 0.85;
const TRIPS_SAMPLED = 500;
/** A trip this many times longer or shorter than its straight lines is in a unit of its own. */
const ABSURD_DETOUR = 100;

function greatCircleKm(a: Point, b: Point): number {
  const northward = Math.sin(((b.latitude - a.latitude) * RADIANS) / 2) ** 2;
  const eastward = Math.sin(((b.longitude - a.longitude) * RADIANS) / 2) ** 2;
  const narrowing = Math.cos(a.latitude * RADIANS) * Math.cos(b.latitude * RADIANS);
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, Math.sqrt(northward + narrowing * eastward)));
}

/** Kilometres in straight lines from stop to stop, if both ends have coordinates. */
function straightKm(waypoints: Waypoint[]): number[] | undefined {
  let previous = waypoints[0]?.place.point;
  if (!previous || !waypoints.at(-1)?.place.point) return undefined;
  let total = 0;
  const known = waypoints.map(({ place: { point } }) => {
    if (!point || !previous) return undefined;
    total += greatCircleKm(previous, point);
    previous = point;
    return total;
  });
  return fillGaps(known, [...known.keys()]);
}

/** The first stop whose stated distance is less than an earlier one's. */
export function firstFall(waypoints: Waypoint[]): Waypoint | undefined {
  let furthest = 0;
  for (const waypoint of waypoints) {
    const { travelled = furthest } = waypoint;
    if (travelled < furthest) return waypoint;
    furthest = travelled;
  }
  return undefined;
}

/** The feed's own distances from the first stop, if they reach the last and never fall. */
function statedDistances(waypoints: Waypoint[]): (number | undefined)[] | undefined {
  const origin = waypoints[0]?.travelled ?? 0;
  if ((waypoints.at(-1)?.travelled ?? origin) <= origin || firstFall(waypoints)) return undefined;
  return waypoints.map(({ travelled }, stop) => {
    if (stop === 0) return 0;
    return travelled === undefined ? undefined : travelled - origin;
  });
}

/** The smallest unit in which a typical trip is no shorter than its straight lines, in km. */
export function inferDistanceUnit(trips: Waypoint[][]): number {
  const detours: number[] = [];
  for (const waypoints of trips) {
    const stated = statedDistances(waypoints)?.at(-1);
    const straight = stated && straightKm(waypoints)?.at(-1);
    if (straight && detours.push(stated / straight) === TRIPS_SAMPLED) break;
  }
  return unitFor(detours.sort((a, b) => a - b)[detours.length >> 1] ?? 1);
}

function unitFor(detour: number): number {
  return UNITS_IN_KM.find((unit) => detour * unit >= LEAST_DETOUR) ?? 1;
}

/** A feed that was merged from several can mix metres with kilometres. */
function unitOfTrip(feedUnit: number, stated = 0, straight = 0): number {
  if (straight === 0) return feedUnit;
  const detour = stated / straight;
  const isAbsurd = detour * feedUnit > ABSURD_DETOUR || detour * feedUnit < 1 / ABSURD_DETOUR;
  return isAbsurd ? unitFor(detour) : feedUnit;
}

/** Each stop's distance from the first, to the nearest ten metres. */
export function kmAlong(waypoints: Waypoint[], feedUnit: number): number[] {
  const straight = straightKm(waypoints);
  const stated = statedDistances(waypoints);
  const unitInKm = unitOfTrip(feedUnit, stated?.at(-1), straight?.at(-1));
  const km = stated
    ? fillGaps(stated, straight ?? [...stated.keys()]).map((distance) => distance * unitInKm)
    : straight;
  if (km) return km.map((distance) => Math.round(distance * 100) / 100);
  const end = itemAt(waypoints, waypoints[0]?.place.point ? waypoints.length - 1 : 0);
  throw new RowFault(
    `stop "${end.place.id}" has no coordinates, and the trip has no rising shape_dist_traveled`,
    end.line,
  );
}
