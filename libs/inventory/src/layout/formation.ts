import { accommodationsOf, type Accommodation, type Formation } from '#contracts';
import { floorPlanOf, standingRoom, type RowPlan } from './floor-plan.js';
import { Layout } from './layout.js';

interface ClassPlan {
  readonly kind: Accommodation;
  readonly carriages: Map<string, RowPlan[]>;
}

const built = new WeakMap<Formation, ReadonlyMap<string, Layout>>();

/** The layout of each seat class, in train order. Built once for each formation object. */
export function layoutsOf(formation: Formation): ReadonlyMap<string, Layout> {
  const layouts = built.get(formation) ?? buildLayouts(formation);
  built.set(formation, layouts);
  return layouts;
}

function buildLayouts(formation: Formation): Map<string, Layout> {
  const classes = new Map<string, ClassPlan>();
  const lastNumbers = new Map<string, number>();
  for (const { number, carriage } of formation) {
    const { rows, lastNumber } = floorPlanOf(carriage, lastNumbers.get(number) ?? 0);
    lastNumbers.set(number, lastNumber);
    for (const [seatClass, kind] of accommodationsOf(carriage)) {
      const plan = classes.get(seatClass) ?? { kind, carriages: new Map<string, RowPlan[]>() };
      if (plan.kind !== kind)
        throw new RangeError(`Class "${seatClass}" can't be both ${plan.kind} and ${kind}`);
      const added = kind === 'standing' ? [standingRoom(carriage.standing?.places ?? 0)] : rows;
      plan.carriages.set(number, [...(plan.carriages.get(number) ?? []), ...added]);
      classes.set(seatClass, plan);
    }
  }
  return new Map(
    [...classes].map(([seatClass, { kind, carriages }]) => [
      seatClass,
      new Layout(seatClass, kind, carriages),
    ]),
  );
}
