import { currencyDigits } from '#contracts';

/** Minor units (6350) as a plain decimal ("63.50"). */
export function decimalAmount(amount: number, currency: string): string {
  const digits = currencyDigits(currency);
  return (amount / 10 ** digits).toFixed(digits);
}
