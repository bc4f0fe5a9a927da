import {
  type BerthLevel,
  currencyDigits,
  RATE_DIGITS,
  type Tariff,
  toMinorUnits,
} from '#contracts';
import type { FareSource } from './fare-source.js';
import { stepOf } from './rounding.js';

const METRES_IN_KM = 1000;

// A rate in millionths, times metres, times a percentage, is this many times too large.
const SCALE = BigInt(10 ** RATE_DIGITS * METRES_IN_KM * 100);

/** Prices by distance, in whole numbers throughout so that a half always rounds up. */
export function tariffFares(
  tariff: Tariff,
  seatClass: string,
  berth: BerthLevel | undefined,
  currency: string,
): FareSource | undefined {
  const rate = new Map(Object.entries(tariff.classes)).get(seatClass);
  if (!rate) return undefined;
  const step = stepOf(tariff.roundTo, currency);
  const minimum = Math.max(step, toMinorUnits(tariff.minimumFare, currency));
  const berthPercent = BigInt((berth && rate.berths[berth]) ?? 100);
  const base = BigInt(toMinorUnits(rate.base, currency)) * SCALE * berthPercent;
  const millionths = BigInt(Math.round(rate.perKm * 10 ** RATE_DIGITS));
  const perMetre = millionths * BigInt(10 ** currencyDigits(currency)) * berthPercent;
  const oneStep = BigInt(step) * SCALE * 100n;
  const baseAndHalfStep = base + oneStep / 2n;

  return (from, to) => {
    const metres = rate.perKm === 0 ? 0 : Math.round((to.km - from.km) * METRES_IN_KM);
    // A trip of unknown length isn't sold at the price of none.
    if (rate.perKm > 0 && !(metres > 0)) return undefined;
    const steps = (baseAndHalfStep + perMetre * BigInt(tapered(metres, tariff.taper))) / oneStep;
    return Math.max(minimum, Number(steps) * step);
  };
}

/** The sum of each metre's percentage. */
function tapered(metres: number, taper: Tariff['taper']): number {
  let sum = metres * 100;
  let percent = 100;
  for (const band of taper) {
    sum += Math.max(0, metres - band.afterKm * METRES_IN_KM) * (band.percent - percent);
    percent = band.percent;
  }
  return sum;
}
