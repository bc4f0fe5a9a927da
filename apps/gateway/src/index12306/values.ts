import { currencyDigits } from '#contracts';

/** Our instants are written in the station's own time: 2030-06-03T07:40:00+08:00. */
export function dateOf(instant: string): string {
  return instant.slice(0, 10);
}

export function timeOf(instant: string): string {
  return instant.slice(11, 16);
}

/** The client divides by 100, whatever the currency. */
export function fenOf(amount: number, currency: string): number {
  return Math.round((amount * 100) / 10 ** currencyDigits(currency));
}

export function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}
