import type { Quota } from '#contracts';
import type { Layout } from '../layout/layout.js';

function seatsInReach(layout: Layout, { carriages }: Quota): number[] {
  return layout.carriages
    .filter((carriage) => carriages?.includes(carriage) ?? true)
    .flatMap((carriage) => layout.seatsIn(carriage));
}

/** Whole carriages are set aside first, then numbers within carriages, then plain numbers. */
function turnOf({ seats, carriages }: Quota): number {
  if (seats === undefined) return 0;
  return carriages ? 1 : 2;
}

/** The seats of each quota. A number of seats is counted from the rear, past other blocks. */
export function seatsOfQuotas(layout: Layout, quotas: readonly Quota[]): number[][] {
  const blocks = quotas.map((quota) => ({ quota, seats: seatsInReach(layout, quota) }));
  const claimed = new Set<number>();
  for (const block of blocks.toSorted((left, right) => turnOf(left.quota) - turnOf(right.quota))) {
    const wanted = block.quota.seats;
    if (wanted !== undefined)
      block.seats = block.seats.filter((seat) => !claimed.has(seat)).slice(-wanted);
    for (const seat of block.seats) claimed.add(seat);
  }
  return blocks.map(({ seats }) => seats);
}

/**
 * Why a quota doesn't fit its class's layout, or undefined if it does. `all` is every quota of
 * the same train, this one included.
 */
export function checkQuota(
  layout: Layout,
  quota: Quota,
  all: readonly Quota[],
): string | undefined {
  const { seatClass, carriages } = layout;
  const stranger = quota.carriages?.find((carriage) => !carriages.includes(carriage));
  if (stranger !== undefined)
    return `Class "${seatClass}" is not in carriage ${stranger}, only in ${carriages.join(', ')}`;
  const rivals = all.filter((other) => other.seatClass === seatClass);
  const found = seatsOfQuotas(layout, rivals)[rivals.indexOf(quota)]?.length ?? 0;
  if (quota.seats === undefined || found === quota.seats) return undefined;
  const where = quota.carriages ? ` in carriage ${quota.carriages.join(', ')}` : '';
  const besides = rivals.length > 1 ? ' outside other quotas' : '';
  return `The quota needs ${quota.seats} seats, but class "${seatClass}" has ${found}${where}${besides}`;
}
