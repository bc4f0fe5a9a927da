import { groupBy, sumOf, type ClassOccupancy, type TakenStretch } from '#contracts';

export type Place = ClassOccupancy['places'][number] & { seatClass: string; isInQuota: boolean };

export interface Carriage {
  number: string;
  places: Place[];
}

/** In order of number. A carriage may hold several classes. */
export function carriagesOf(classes: ClassOccupancy[]): Carriage[] {
  const places = classes.flatMap(({ seatClass, places, quotas }) => {
    const inQuota = new Set(quotas.flatMap((quota) => quota.places));
    return places.map((place, index) => ({ ...place, seatClass, isInQuota: inQuota.has(index) }));
  });
  return [...groupBy(places, ({ carriage }) => carriage)]
    .map(([number, places]) => ({ number, places }))
    .sort((one, other) => one.number.localeCompare(other.number, 'en', { numeric: true }));
}

/** The share of these classes' places that is taken on each leg. */
export function legLoads(classes: ClassOccupancy[]): number[] {
  const size = sumOf(classes, ({ places }) => places.length);
  return (classes[0]?.takenPerLeg ?? []).map(
    (_, leg) => sumOf(classes, ({ takenPerLeg }) => takenPerLeg[leg] ?? 0) / size,
  );
}

export function countTaken(classes: ClassOccupancy[], kind: TakenStretch[2]): number {
  return sumOf(classes, ({ places }) =>
    sumOf(places, ({ taken }) => taken.filter((stretch) => stretch[2] === kind).length),
  );
}
