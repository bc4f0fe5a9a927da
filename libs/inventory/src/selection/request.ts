import type { Packing, Preferences } from '#contracts';
import type { Access, Legs } from '../pool/pool.js';

export interface PartyMember {
  /** Old enough to be given a lower berth first. */
  readonly senior: boolean;
}

export interface SeatRequest {
  readonly legs: Legs;
  readonly party: readonly PartyMember[];
  readonly access: Access;
  readonly packing: Packing;
  readonly preferences?: Preferences | undefined;
}

/** One seat for all or part of a trip. */
export interface SeatStretch {
  readonly seat: number;
  readonly legs: Legs;
}

/** For each member of a party, in order, their seats along the trip. */
export type Seating = SeatStretch[][];

export type Selection =
  | {
      readonly outcome: 'seated';
      readonly seats: Seating;
      /** Null if no wish applies to this kind of accommodation. */
      readonly wishMet: boolean | null;
    }
  | { readonly outcome: 'sold_out' }
  | { readonly outcome: 'wish_unavailable' };
