import { SALES_CHANNEL_BITS } from '#contracts';
import type { Block, Buyer, Legs } from './index.js';

export const range = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => from + index);

/** A pool written the slow and obvious way. Stop `n` has the code `n`, and the run leaves at 0. */
export class Model {
  readonly taken: boolean[][];

  constructor(size: number, legCount: number) {
    this.taken = range(0, size).map(() => range(0, legCount).map(() => false));
  }

  mark(seat: number, { from, to }: Legs, taken: boolean) {
    this.taken[seat]!.fill(taken, from, to);
  }

  isFree(seat: number, { from, to }: Legs) {
    return !this.taken[seat]!.slice(from, to).includes(true);
  }

  room(seats: number[], { from, to }: Legs) {
    return Math.min(
      ...range(from, to).map((leg) => seats.filter((seat) => !this.taken[seat]![leg]).length),
    );
  }

  allowedSeats(blocks: readonly Block[], { legs, channel, now }: Buyer) {
    const admits = ({ quota }: Block) =>
      now >= -(quota.opensMinutesBefore ?? NaN) * 60_000 ||
      ((quota.from?.includes(String(legs.from)) ?? true) &&
        (quota.to?.includes(String(legs.to)) ?? true) &&
        (Number(quota.channels ?? 31) & SALES_CHANNEL_BITS[channel]) > 0);
    return range(0, this.taken.length).filter((seat) => {
      const own = blocks.filter(({ seats }) => seats.includes(seat));
      return own.length === 0 || own.some(admits);
    });
  }

  /** Tries every set of seats on every leg. */
  fewestChanges(size: number, { from, to }: Legs) {
    const seats = range(0, this.taken.length);
    let reachable: { held: number[]; changes: number }[] = [];
    for (const leg of range(from, to)) {
      const before = reachable;
      reachable = subsets(
        seats.filter((seat) => !this.taken[seat]![leg]),
        size,
      ).map((held) => ({
        held,
        changes:
          leg === from
            ? 0
            : Math.min(
                ...before.map(
                  (way) => way.changes + held.filter((seat) => !way.held.includes(seat)).length,
                ),
              ),
      }));
    }
    return Math.min(...reachable.map(({ changes }) => changes));
  }
}

export function subsets<Item>(items: Item[], size: number): Item[][] {
  if (size === 0) return [[]];
  return items.flatMap((item, index) =>
    subsets(items.slice(index + 1), size - 1).map((rest) => [item, ...rest]),
  );
}
