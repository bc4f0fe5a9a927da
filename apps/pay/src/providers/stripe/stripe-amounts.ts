import { currencyDigits } from '#contracts';

// Stripe counts every other currency in hundredths, even those whose prices have no decimals.
const IN_WHOLE_UNITS = 'BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF'.split(' ');
const IN_THOUSANDTHS = 'BHD JOD KWD OMR TND'.split(' ');

/** How many of Stripe's units make one of our minor units. */
export function stripeScale(currency: string): number {
  const digits = IN_WHOLE_UNITS.includes(currency) ? 0 : IN_THOUSANDTHS.includes(currency) ? 3 : 2;
  return 10 ** (digits - currencyDigits(currency));
}
