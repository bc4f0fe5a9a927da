import { Problem, sumOf, type ChangePrice, type Ticket } from '#contracts';
import { changeCost } from '#fares';
import { asSold, refusalFor, type Surrender } from '../refunds/surrender-chain.js';
import { ticketOf, type Swap } from '../state/order-state.js';

export type Pricing = Omit<Surrender, 'ticketId'>;

/** Pairs each old ticket with its replacement, or refuses them all. */
export function priceSwaps(
  { state, settings, now }: Pricing,
  replaced: readonly { ticketId: string }[],
  replacements: readonly Ticket[],
): Swap[] | Problem {
  const swaps: Swap[] = [];
  for (const [index, { ticketId }] of replaced.entries()) {
    const [old, replacement] = [ticketOf(state, ticketId), replacements[index]];
    if (!replacement) throw new Error(`Ticket ${ticketId} was given no replacement`);
    const wanted = {
      ...asSold(state, replacement),
      changesOrigin: replacement.from.code !== old.from.code,
      changesDestination: replacement.to.code !== old.to.code,
    };
    const quote = changeCost(settings, asSold(state, old), wanted, now);
    if ('refusal' in quote) return refusalFor(old, quote.refusal);
    swaps.push({ oldTicketId: old.id, newTicketId: replacement.id, ...quote });
  }
  return swaps;
}

export function totalsOf(swaps: readonly Swap[]): Pick<ChangePrice, 'fee' | 'toPay' | 'toReturn'> {
  return {
    fee: sumOf(swaps, ({ fee }) => fee),
    toPay: sumOf(swaps, ({ toPay }) => toPay),
    toReturn: sumOf(swaps, ({ toReturn }) => toReturn),
  };
}
