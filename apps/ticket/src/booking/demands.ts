import { Problem, type Preferences } from '#contracts';
import type { Offer } from '../stock/offer.js';
import { NOT_YET, type Demand } from '../writer/command.js';
import { classNotSold, soldOut } from './seating.js';

/** What a sale wants on one run, before anything is known of its passengers. */
export interface Want {
  readonly offer: Offer;
  /** One for each passenger. */
  readonly seatClasses: readonly string[];
  readonly preferences?: Preferences;
}

export function classesAreSold({ offer, seatClasses }: Want): Problem | undefined {
  const unsold = seatClasses.find((seatClass) => offer.fare(seatClass) === undefined);
  return unsold === undefined ? undefined : classNotSold(offer, unsold);
}

/** The tokens that a sale needs, or `sold_out` if the bitmaps have no room for it. */
function demandsOf(wants: readonly Want[]): Demand[] | Problem {
  const demands: Demand[] = [];
  for (const { offer, seatClasses, preferences } of wants) {
    for (const seatClass of new Set(seatClasses)) {
      const count = seatClasses.filter((each) => each === seatClass).length;
      const room = preferences?.allowSeatChange
        ? offer.remainingWithSeatChange(seatClass)
        : offer.remaining(seatClass);
      if (room < count) return soldOut(offer, seatClass);
      demands.push({
        pool: offer.poolKey(seatClass),
        legs: offer.legs,
        count,
        seats: offer.seats(seatClass),
      });
    }
  }
  return demands;
}

/** For `Sale.demands`: a refusal on a replica's copy is only a guess, to be checked on a draft. */
export function hopefulDemands(wants: readonly Want[] | Problem): Demand[] | undefined {
  const demands = wants instanceof Problem ? wants : demandsOf(wants);
  return demands instanceof Problem ? undefined : demands;
}

/** The bucket only guesses too, so a sale without tokens waits unless the draft has no room. */
export function withoutTokens(wants: readonly Want[]): Problem | typeof NOT_YET {
  const demands = demandsOf(wants);
  return demands instanceof Problem ? demands : NOT_YET;
}
