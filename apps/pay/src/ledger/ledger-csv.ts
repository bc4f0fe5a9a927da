import { decimalAmount, isoInZone } from '#contracts';
import { spreadsheetCsv } from '#platform';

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

export function ledgerCsv(movements: Movement[], zone: string): Promise<string> {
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
  return spreadsheetCsv(HEADER, lines);
}
