import { Problem, type Rules, type Traveller } from '#contracts';
import { categoryOn, lacksAdult } from '#fares';
import type { Offer } from '../stock/offer.js';

export function partyIsNotTooLarge({ selling }: Rules, size: number): Problem | undefined {
  if (size <= selling.maxPassengers) return undefined;
  return new Problem('invalid_party', `An order has at most ${selling.maxPassengers} passengers`);
}

/** Takes passenger ids or document fingerprints: one person can be saved twice. */
export function nobodyIsListedTwice(identities: readonly string[]): Problem | undefined {
  if (new Set(identities).size === identities.length) return undefined;
  return new Problem('invalid_party', 'The same passenger is listed twice');
}

export function childrenHaveAnAdult(
  { shelf, travelDate }: Offer,
  travellers: readonly Traveller[],
): Problem | undefined {
  const { rules } = shelf.catalog;
  if (
    !lacksAdult(
      rules,
      travellers.map((each) => categoryOn(rules, each, travelDate)),
    )
  )
    return undefined;
  return new Problem('invalid_party', 'A child travels on the same order as an adult');
}
