import { currencyDigits, fromMinorUnits } from '#contracts';

/** Minor units (6350) as a plain decimal ("63.50"). */
export function decimalAmount(amount: number, currency: string): string {
  return fromMinorUnits(amount, currency).toFixed(currencyDigits(currency));
}
