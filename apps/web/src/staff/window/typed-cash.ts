import { currencyDigits, toMinorUnits, type Order } from '#contracts';

const CURRENCY_SIGN = /^\p{Sc}|[\p{Sc}元]$/gu;
const AMOUNT = /^(?<whole>\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)(?:[.,。](?<fraction>\d*))?$/;

/** The change due, which is none if nothing is typed. Undefined unless it is plainly one amount. */
export function changeFrom(
  typed: string,
  { total, currency }: Pick<Order, 'total' | 'currency'>,
): number | undefined {
  const text = typed.normalize('NFKC').trim();
  if (!text) return 0;
  const figures = text.replace(CURRENCY_SIGN, '').trim();
  const digits = currencyDigits(currency);
  const isThousands = /^[1-9]\d{0,2}(,\d{3})+$/.test(figures);
  // Where there are three decimals, 1,000 may be one or a thousand.
  if (isThousands && digits === 3) return undefined;
  const { whole, fraction = '' } = AMOUNT.exec(isThousands ? `${figures}.` : figures)?.groups ?? {};
  if (!whole || fraction.length > digits) return undefined;
  return toMinorUnits(`${whole.replace(/\D/g, '')}.${fraction}`, currency) - total;
}
