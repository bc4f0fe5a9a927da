import { groupBy, Problem, type NewSeatBlock, type SeatBlock } from '#contracts';
import { newId } from '#platform';
import { itemAt, type Legs, type Run } from '#timetable';
import type { Facts } from '../stock/facts.js';
import { holdsOfOwner } from '../stock/holds.js';
import { stationName } from '../stock/offer.js';
import type { PoolKey, RunStock } from '../stock/run-stock.js';
import type { Command } from '../writer/command.js';
import type { Draft, Hold } from '../writer/draft.js';
import { noSuchRun } from './runs.js';

/** A block is holds that have its id for their owner, and no ticket. */
export class BlockSeats implements Command<SeatBlock> {
  readonly pools: readonly PoolKey[];
  private readonly runId: string;
  private readonly id = newId();

  constructor(
    stock: RunStock,
    private readonly request: NewSeatBlock,
  ) {
    this.pools = stock.poolKeys;
    this.runId = stock.run.id;
  }

  decide(draft: Draft): SeatBlock | Problem {
    const { runId, request, id } = this;
    const stock = draft.stockOf(runId);
    if (!stock) return noSuchRun(runId);
    if (stock.state.status === 'cancelled') return new Problem('run_cancelled');
    const legs = stretchOf(stock.run, request);
    if (legs instanceof Problem) return legs;

    const holds = new Map<string, Hold>();
    for (const { carriage, seat } of request.seats) {
      const name = `Seat ${seat} in carriage ${carriage}`;
      const place = findSeat(stock, carriage, seat);
      if (!place) return new Problem('unknown_seat', `${name} is not on this train`);
      if (!stock.pool(place.seatClass).seats.isFree(place.seat, legs))
        return new Problem('seat_taken', `${name} is sold, held or blocked on that stretch`);
      holds.set(name, { runId, ...place, ...legs, ownerId: id, ticketId: null });
    }
    for (const hold of holds.values()) draft.hold(hold);
    return presentBlock(stock, [...holds.values()]);
  }
}

export class UnblockSeats implements Command<undefined> {
  readonly pools: readonly PoolKey[];
  private readonly runId: string;

  constructor(
    stock: RunStock,
    private readonly id: string,
  ) {
    this.pools = stock.poolKeys;
    this.runId = stock.run.id;
  }

  ask(facts: Facts): void {
    facts.ask(holdsOfOwner, { id: this.id });
  }

  decide(draft: Draft): Problem | undefined {
    const holds = draft.facts.found(holdsOfOwner, this.id);
    if (!holds.some(({ runId, ticketId }) => runId === this.runId && ticketId === null))
      return new Problem('not_found', 'This run has no such block');
    for (const hold of holds.splice(0)) draft.release(hold);
    return undefined;
  }
}

export function blocksAmong(stock: RunStock, holds: readonly Hold[]): SeatBlock[] {
  const blocked = holds.filter(({ ticketId }) => ticketId === null);
  return [...groupBy(blocked, ({ ownerId }) => ownerId).values()]
    .map((ofBlock) => presentBlock(stock, ofBlock))
    .sort((one, other) => (one.id < other.id ? -1 : 1));
}

function presentBlock(stock: RunStock, holds: readonly Hold[]): SeatBlock {
  const { ownerId, from, to } = itemAt(holds, 0);
  return {
    id: ownerId,
    from: stationName(itemAt(stock.run.stops, from)),
    to: stationName(itemAt(stock.run.stops, to)),
    seats: holds
      .toSorted(
        (one, other) => one.seatClass.localeCompare(other.seatClass) || one.seat - other.seat,
      )
      .map(({ seatClass, seat }) => ({ seatClass, ...stock.layout(seatClass).place(seat) })),
  };
}

/** Any two stops bound a block, whether or not passengers may board or alight there. */
function stretchOf({ stops, trainNumber }: Run, { from, to }: NewSeatBlock): Legs | Problem {
  const codes = stops.map(({ code }) => code);
  const start = from === undefined ? 0 : codes.indexOf(from);
  const end = to === undefined ? codes.length - 1 : codes.indexOf(to, start + 1);
  if (start >= 0 && start < end) return { from: start, to: end };
  return new Problem('invalid_trip', `${trainNumber} calls at ${codes.join(', ')}, in that order`);
}

function findSeat(
  stock: RunStock,
  carriage: string,
  label: string,
): Pick<Hold, 'seatClass' | 'seat'> | undefined {
  for (const [seatClass, layout] of stock.layouts) {
    const seat = layout.indexOf(carriage, label);
    if (seat !== undefined) return { seatClass, seat };
  }
  return undefined;
}
