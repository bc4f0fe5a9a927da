import { MINUTE, SALES_CHANNEL_BITS, type Quota, type SalesChannel } from '#contracts';
import type { Layout } from '../layout/layout.js';
import type { Access, Legs } from '../pool/pool.js';
import { seatSetOf, union, type SeatSet } from '../seat-set.js';
import { seatsOfQuotas } from './blocks.js';

export interface Buyer {
  readonly legs: Legs;
  readonly channel: SalesChannel;
  readonly now: number;
}

/** A quota as it falls on one run. */
export interface Block {
  readonly quota: Quota;
  readonly seats: readonly number[];
  /** Null if it never opens to everyone. */
  readonly opensAt: number | null;
}

interface Gate {
  readonly seats: SeatSet;
  readonly admits: (buyer: Buyer) => boolean;
}

/** The quotas of one pool. Those of other classes, or for trips the run doesn't make, are ignored. */
export class Quotas {
  readonly blocks: readonly Block[];
  /** The instants at which blocks open to everyone, earliest first. */
  readonly openings: readonly number[];
  private readonly gates: readonly Gate[];
  private readonly unreserved: Access;
  private readonly accessByGates = new Map<string, Access>();

  constructor(
    layout: Layout,
    quotas: readonly Quota[],
    stopCodes: readonly string[],
    runDepartsAt: number,
  ) {
    const own = quotas.filter(
      (quota) => quota.seatClass === layout.seatClass && servesSomeTrip(quota, stopCodes),
    );
    const seats = seatsOfQuotas(layout, own);
    this.blocks = own.map((quota, index) => ({
      quota,
      seats: seats[index] ?? [],
      opensAt:
        quota.opensMinutesBefore === undefined
          ? null
          : runDepartsAt - quota.opensMinutesBefore * MINUTE,
    }));
    this.openings = [...new Set(this.blocks.flatMap(({ opensAt }) => opensAt ?? []))].sort(
      (left, right) => left - right,
    );
    this.gates = this.blocks.map((block) => gateOf(layout, block, stopCodes));
    const reserved = seatSetOf(layout.size, seats.flat());
    this.unreserved = layout.allSeats.map((word, index) => word & ~(reserved[index] ?? 0));
  }

  /** The seats outside every block, and those of each block that admits the buyer. */
  accessFor(buyer: Buyer): Access {
    if (this.gates.length === 0) return this.unreserved;
    let key = '';
    for (const gate of this.gates) key += gate.admits(buyer) ? 'y' : 'n';
    let access = this.accessByGates.get(key);
    if (!access) {
      access = this.gates
        .filter((gate) => gate.admits(buyer))
        .reduce((seats, gate) => union(seats, gate.seats), this.unreserved);
      this.accessByGates.set(key, access);
    }
    return access;
  }
}

function stopsAmong(codes: readonly string[] | undefined, stopCodes: readonly string[]): boolean[] {
  return stopCodes.map((code) => codes?.includes(code) ?? true);
}

function servesSomeTrip({ from, to }: Quota, stopCodes: readonly string[]): boolean {
  const firstBoarding = stopsAmong(from, stopCodes).indexOf(true);
  return firstBoarding >= 0 && firstBoarding < stopsAmong(to, stopCodes).lastIndexOf(true);
}

function channelMask({ channels }: Quota): number {
  if (channels === undefined) return ~0;
  if (typeof channels === 'number') return channels;
  return channels.reduce((mask, channel) => mask | SALES_CHANNEL_BITS[channel], 0);
}

function gateOf(
  layout: Layout,
  { quota, seats, opensAt }: Block,
  stopCodes: readonly string[],
): Gate {
  const mayBoard = stopsAmong(quota.from, stopCodes);
  const mayAlight = stopsAmong(quota.to, stopCodes);
  const channels = channelMask(quota);
  return {
    seats: seatSetOf(layout.size, seats),
    admits: ({ legs, channel, now }) =>
      (opensAt !== null && now >= opensAt) ||
      (mayBoard[legs.from] === true &&
        mayAlight[legs.to] === true &&
        (channels & SALES_CHANNEL_BITS[channel]) !== 0),
  };
}
