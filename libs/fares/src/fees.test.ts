import fc from 'fast-check';
import { DAY, DEFAULT_RULES, HOUR } from '#contracts';
import { changeCost, NEVER_CHANGED, refundFee, type Replacement } from './fees.js';

const settings = { rules: DEFAULT_RULES, currency: 'CNY' };
const departsAt = Date.parse('2030-03-20T10:00+08:00');
const ticket = { fare: 10_000, departsAt, timeZone: 'Asia/Shanghai' };
const FREE_ENDS = Date.parse('2030-03-13T00:00+08:00');
const MIDNIGHT = Date.parse('2030-03-21T00:00+08:00');
const fare = fc.integer({ min: 0, max: 1_000_000 });

function change(now: number, replacement: Partial<Replacement> = {}, sold: object = {}): any {
  const next = { ...ticket, changesOrigin: false, changesDestination: false, ...replacement };
  return changeCost(settings, { ...ticket, ...sold }, next, now);
}

describe('a refund', () => {
  it.each([
    [FREE_ENDS - 1, 0],
    [FREE_ENDS, 500],
    [departsAt - 48 * HOUR, 500],
    [departsAt - 48 * HOUR + 1, 1000],
    [departsAt - 24 * HOUR, 1000],
    [departsAt - 24 * HOUR + 1, 2000],
    [departsAt - 1, 2000],
  ])('at %d costs %d', (now, fee) => {
    expect(refundFee(settings, ticket, now)).toEqual({ fee, amount: 10_000 - fee });
  });

  it.each([
    ['CNY', 10_249, 1000],
    ['CNY', 10_250, 1050],
    ['CNY', 10_749, 1050],
    ['CNY', 10_750, 1100],
    ['CNY', 500, 200],
    ['CNY', 150, 150],
    ['JPY', 1234, 123],
  ])('of %s %d rounds its tenth to %d', (currency, fare, fee) => {
    const quote = refundFee({ ...settings, currency }, { ...ticket, fare }, departsAt - DAY);
    expect(quote).toMatchObject({ fee });
  });

  it('rounds any fare by its remainder, and adds up', () => {
    const property = fc.property(fare, (fare) => {
      const twentieths = fare % 2000;
      const rest = twentieths < 500 ? 0 : twentieths < 1500 ? 50 : 100;
      const fee = Math.min(fare, Math.max(200, (fare - twentieths) / 20 + rest));
      const quote = refundFee(settings, { ...ticket, fare }, FREE_ENDS);
      expect(quote).toEqual({ fee, amount: fare - fee });
    });
    fc.assert(property, { seed: 2, numRuns: 1000 });
  });

  it('ends at departure', () => {
    expect(refundFee(settings, ticket, departsAt)).toEqual({ refusal: 'too_late' });
  });

  it.each([
    [FREE_ENDS - 1, { fee: 0, amount: 10_000 }],
    [FREE_ENDS, { fee: 500, amount: 9500 }],
    [departsAt, { refusal: 'changed_after_departure' }],
  ])('after a change at %d to a train weeks later is %j', (now, quote) => {
    const later = { ...ticket, departsAt: departsAt + 14 * DAY };
    const { history } = change(now, later);
    expect(refundFee(settings, { ...later, history }, now)).toEqual(quote);
  });
});

describe('a change', () => {
  it.each([
    [departsAt - 48 * HOUR, 0],
    [departsAt - 48 * HOUR + 1, 500],
    [departsAt - 24 * HOUR, 500],
    [departsAt - 24 * HOUR + 1, 1500],
    [departsAt - 1, 1500],
    [departsAt, 4000],
    [MIDNIGHT - 1, 4000],
  ])('at %d is free on the same date and costs %d on a later one', (now, fee) => {
    expect(change(now, { departsAt: MIDNIGHT - 1 })).toMatchObject({ fee: 0, toPay: 0 });
    expect(change(now, { departsAt: MIDNIGHT })).toMatchObject({ fee, toPay: fee, toReturn: 0 });
  });

  it.each([
    [FREE_ENDS - 1, 6000, { fee: 0, toPay: 0, toReturn: 4000 }],
    [departsAt - DAY, 6000, { fee: 300 + 400, toPay: 0, toReturn: 3300 }],
    [departsAt - DAY, 9900, { fee: 500 + 100, toPay: 500, toReturn: 0 }],
    [departsAt - DAY, 16_000, { fee: 500, toPay: 6500, toReturn: 0 }],
    [departsAt, 6000, { fee: 2400 + 800, toPay: 0, toReturn: 800 }],
  ])('at %d to a later ticket of %d is %j', (now, fare, quote) => {
    expect(change(now, { fare, departsAt: MIDNIGHT })).toMatchObject(quote);
  });

  it.each([
    [departsAt - 1, { fee: 1800, toReturn: 7200 }],
    [departsAt, { fee: 9000, toReturn: 0 }],
  ])('at %d to a short trip from another station is %j', (now, quote) => {
    const lastLeg = { fare: 1000, departsAt: MIDNIGHT - 1, changesOrigin: true };
    expect(change(now, lastLeg)).toMatchObject(quote);
  });

  it('is refused after midnight, a second time, or to elsewhere within 48 hours', () => {
    const elsewhere = { changesDestination: true };
    const changed = { history: { ...NEVER_CHANGED, changes: 1 } };
    expect(change(MIDNIGHT)).toEqual({ refusal: 'too_late' });
    expect(change(FREE_ENDS, {}, changed)).toEqual({ refusal: 'already_changed' });
    expect(change(departsAt - 48 * HOUR, elsewhere)).toMatchObject({ fee: 0 });
    expect(change(departsAt - 48 * HOUR + 1, elsewhere)).toEqual({ refusal: 'destination_fixed' });
  });

  it('leaves the buyer having paid the new fare and the fee', () => {
    const now = fc.integer({ min: FREE_ENDS - DAY, max: MIDNIGHT - 1 });
    const property = fc.property(fare, fare, now, (oldFare, newFare, now) => {
      const quote = change(now, { fare: newFare, departsAt: MIDNIGHT }, { fare: oldFare });
      expect(oldFare + quote.toPay - quote.toReturn).toBe(newFare + quote.fee);
      expect(Math.min(quote.toPay, quote.toReturn)).toBe(0);
      expect(quote.fee).toBeLessThanOrEqual(oldFare);
    });
    fc.assert(property, { seed: 3, numRuns: 500 });
  });
});
