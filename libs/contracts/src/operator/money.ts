const digitsByCurrency = new Map<string, number>();

/** Decimal places in a currency's prices: 2 for dollars, 0 for yen. */
export function currencyDigits(currency: string): number {
  let digits = digitsByCurrency.get(currency);
  if (digits === undefined) {
    const format = new Intl.NumberFormat('en', { style: 'currency', currency });
    digits = format.resolvedOptions().maximumFractionDigits ?? 2;
    digitsByCurrency.set(currency, digits);
  }
  return digits;
}

/** A price as people write it (63.5) in the currency's smallest unit (6350). */
export function toMinorUnits(amount: number | string, currency: string): number {
  return Math.round(Number(amount) * 10 ** currencyDigits(currency));
}

export function fromMinorUnits(amount: number, currency: string): number {
  return amount / 10 ** currencyDigits(currency);
}

/** Minor units (6350) as a plain decimal ("63.50"). */
export function decimalAmount(amount: number, currency: string): string {
  return fromMinorUnits(amount, currency).toFixed(currencyDigits(currency));
}
