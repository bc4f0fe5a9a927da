import type { ReactNode } from 'react';
import { useFormat } from '../format/use-format.js';

interface PriceLineProps {
  label: string;
  note?: string;
  amount: number;
  currency?: string;
  isTotal?: boolean;
}

export function PriceLine({ label, note, amount, currency, isTotal }: PriceLineProps): ReactNode {
  return (
    <p className="spread price-line">
      <span>
        {label}
        {note && <small className="muted block">{note}</small>}
      </span>
      <span className={isTotal ? 'amount' : undefined}>{useFormat().money(amount, currency)}</span>
    </p>
  );
}
