import { dateInZone, daysBetween, HOUR, type OperatorSettings, toMinorUnits } from '#contracts';
import { percentOf, stepOf } from './rounding.js';

type FeeSettings = Pick<OperatorSettings, 'rules' | 'currency'>;

/** What earlier changes mean for a ticket. `changeCost` gives the one to store with the new ticket. */
export interface ChangeHistory {
  readonly changes: number;
  readonly changedAfterDeparture: boolean;
  /** Changed to a later train once its free refund had ended. */
  readonly postponed: boolean;
}

export const NEVER_CHANGED: ChangeHistory = {
  changes: 0,
  changedAfterDeparture: false,
  postponed: false,
};

interface PricedDeparture {
  readonly fare: number;
  /** At the boarding station, whose time zone decides the calendar day. */
  readonly departsAt: number;
  readonly timeZone: string;
}

export interface SoldTicket extends PricedDeparture {
  readonly history?: ChangeHistory;
}

export interface Replacement extends PricedDeparture {
  readonly changesOrigin: boolean;
  readonly changesDestination: boolean;
}

type RefundQuote =
  | { readonly fee: number; readonly amount: number }
  | { readonly refusal: 'too_late' | 'changed_after_departure' };

/** `toPay - toReturn` is the difference in fare plus `fee`, and one of the two is zero. */
type ChangeQuote =
  | {
      readonly fee: number;
      readonly toPay: number;
      readonly toReturn: number;
      readonly history: ChangeHistory;
    }
  | { readonly refusal: 'too_late' | 'already_changed' | 'destination_fixed' };

export function refundFee(settings: FeeSettings, ticket: SoldTicket, now: number): RefundQuote {
  if (ticket.history?.changedAfterDeparture) return { refusal: 'changed_after_departure' };
  const percent = refundPercent(settings, ticket, now);
  if (percent === undefined) return { refusal: 'too_late' };
  const fee = feeOn(settings, ticket.fare, percent);
  return { fee, amount: ticket.fare - fee };
}

export function changeCost(
  settings: FeeSettings,
  ticket: SoldTicket,
  replacement: Replacement,
  now: number,
): ChangeQuote {
  const { change, refund } = settings.rules;
  const history = ticket.history ?? NEVER_CHANGED;
  if (history.changes >= change.maxChanges) return { refusal: 'already_changed' };
  const percent = changePercent(settings, ticket, replacement, now);
  if (percent === undefined) return { refusal: 'too_late' };
  if (replacement.changesDestination && ticket.departsAt - now < change.destinationHours * HOUR) {
    return { refusal: 'destination_fixed' };
  }

  // Once refunds have closed, a saving still comes back, at the last refund tier's fee. But not from
  // another station: a missed trip could then be swapped for its last leg, which is a refund.
  const latePercent = replacement.changesOrigin ? undefined : refund.fees.at(-1)?.percent;
  const savingPercent = refundPercent(settings, ticket, now) ?? latePercent ?? 100;
  const fee =
    feeOn(settings, Math.min(ticket.fare, replacement.fare), percent) +
    feeOn(settings, Math.max(0, ticket.fare - replacement.fare), savingPercent);
  const balance = replacement.fare - ticket.fare + fee;
  const postponed = replacement.departsAt > ticket.departsAt && !isFree(settings, ticket, now);
  return {
    fee,
    toPay: Math.max(0, balance),
    toReturn: Math.max(0, -balance),
    history: {
      changes: history.changes + 1,
      changedAfterDeparture: history.changedAfterDeparture || now >= ticket.departsAt,
      postponed: history.postponed || postponed,
    },
  };
}

function refundPercent(settings: FeeSettings, ticket: SoldTicket, now: number): number | undefined {
  if (now >= ticket.departsAt) return undefined;
  const { fees, postponedPercent } = settings.rules.refund;
  const percent = isFree(settings, ticket, now) ? 0 : tierAt(fees, ticket, now)?.percent;
  if (percent === undefined || !ticket.history?.postponed) return percent;
  return Math.max(percent, postponedPercent);
}

function changePercent(
  { rules: { change } }: FeeSettings,
  ticket: SoldTicket,
  replacement: Replacement,
  now: number,
): number | undefined {
  if (daysAhead(ticket, now) < 0) return undefined;
  const tier = now < ticket.departsAt ? tierAt(change.fees, ticket, now) : change.afterDeparture;
  return dateOf(replacement) > dateOf(ticket) ? tier?.laterDatePercent : tier?.percent;
}

function tierAt<Tier extends { hoursBefore: number }>(
  tiers: readonly Tier[],
  ticket: SoldTicket,
  now: number,
): Tier | undefined {
  return tiers.find((tier) => ticket.departsAt - now >= tier.hoursBefore * HOUR);
}

function isFree({ rules }: FeeSettings, ticket: SoldTicket, now: number): boolean {
  return daysAhead(ticket, now) >= rules.refund.freeDays;
}

function daysAhead(ticket: SoldTicket, now: number): number {
  return daysBetween(dateInZone(now, ticket.timeZone), dateOf(ticket));
}

function dateOf({ departsAt, timeZone }: PricedDeparture): string {
  return dateInZone(departsAt, timeZone);
}

function feeOn(
  { rules: { refund }, currency }: FeeSettings,
  fare: number,
  percent: number,
): number {
  if (percent === 0) return 0;
  const rounded = percentOf(fare, percent, stepOf(refund.roundTo, currency));
  return Math.min(fare, Math.max(rounded, toMinorUnits(refund.minimumFee, currency)));
}
