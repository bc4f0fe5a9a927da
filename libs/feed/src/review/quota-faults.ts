import type { Formation, Operator } from '#contracts';
import { trainMatcher, type Product, type TrainName } from '#fares';
import { checkQuota, layoutsOf } from '#inventory';

export interface TrainOnSale extends TrainName {
  readonly product: Product;
}

/** Why each quota that doesn't fit doesn't, by its position in the operator file. */
export function quotaFaults({ quotas }: Operator, trains: TrainOnSale[]): Map<number, string> {
  const entries = quotas.map((quota, index) => ({ quota, index, matches: trainMatcher(quota) }));
  const faults = new Map<number, string>();
  const seatless = new Map<number, string>();
  const placed = new Set<number>();
  const checked = new Map<Formation, Set<string>>();

  for (const train of trains) {
    const { formation } = train.product;
    const own = entries.filter(({ matches }) => matches(train));
    const combination = own.map(({ index }) => index).join();
    const combinations = checked.get(formation) ?? new Set();
    if (combinations.has(combination)) continue;
    checked.set(formation, combinations.add(combination));

    const together = own.map(({ quota }) => quota);
    for (const { quota, index } of own) {
      const layout = layoutsOf(formation).get(quota.seatClass);
      if (layout) placed.add(index);
      else seatless.set(index, `None of its trains has class "${quota.seatClass}"`);
      const fault = layout && checkQuota(layout, quota, together);
      if (fault && !faults.has(index)) faults.set(index, `${fault} (train ${train.trainNumber})`);
    }
  }
  // A quota for many trains may pass over those without its class, but not over all of them.
  return new Map([...faults, ...[...seatless].filter(([index]) => !placed.has(index))]);
}
