import Papa from 'papaparse';
import { isoInZone } from '#contracts';
import { decimalAmount } from '../decimal-amount.js';

export interface Movement {
  number: string;
  at: Date;
  kind: string;
  debit: string;
  credit: string;
  amount: number;
  currency: string;
  orderId: string;
  paymentId: string;
  refundId: string | null;
  description: string;
}

const HEADER = [
  ...['movement', 'time', 'kind', 'account', 'debit', 'credit', 'currency'],
  ...['order', 'payment', 'refund', 'description'],
];
// The library's own pattern misses a formula that has a line break in it.
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

export function ledgerCsv(movements: Movement[], zone: string): string {
  const lines = movements.flatMap((movement) => {
    const { number, at, kind, currency, orderId, paymentId, refundId, description } = movement;
    const amount = decimalAmount(movement.amount, currency);
    const before = [number, isoInZone(at.getTime(), zone), kind];
    const after = [currency, orderId, paymentId, refundId, description];
    return [
      [...before, movement.debit, amount, null, ...after],
      [...before, movement.credit, null, amount, ...after],
    ];
  });
  // Without the mark, a spreadsheet reads station names in the computer's own encoding.
  return `${Papa.BYTE_ORDER_MARK}${Papa.unparse([HEADER, ...lines], { escapeFormulae: FORMULA })}\r\n`;
}
