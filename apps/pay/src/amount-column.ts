import { Column } from 'typeorm';

/** The driver reads a bigint as text. */
export function AmountColumn(): PropertyDecorator {
  return Column('bigint', { transformer: { from: Number, to: (amount: unknown) => amount } });
}
