import type { ReactNode } from 'react';
import { useApi } from '../api/queries.js';
import { PriceLine } from './price-line.js';
import { useFormat } from '../format/use-format.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { Card } from '../ui/page.js';

/** A refund is recorded a moment after it is asked for, and paid a moment after that. */
const REFRESH_MS = 5000;

const useWords = defineWords({
  en: {
    title: 'Payments',
    payment: 'Payment',
    paid: 'Refund',
    pending: 'Refund on its way',
    collect: 'Refund to collect at a station window',
  },
  zh: {
    title: '支付记录',
    payment: '支付',
    paid: '退款',
    pending: '退款处理中',
    collect: '退款待到车站窗口领取',
  },
});

export function PaymentHistory({ orderId }: { orderId: string }): ReactNode {
  const words = useWords();
  const { providers } = useVocabulary();
  const format = useFormat();
  const { payments = [], refunds = [] } =
    useApi('listPayments', { params: { id: orderId } }, { refetchInterval: REFRESH_MS }).data ?? {};
  const movements = [
    ...payments
      .filter(({ status }) => status === 'received')
      .map((each) => ({ ...each, label: words.payment })),
    ...refunds.map((each) => ({
      ...each,
      label:
        each.status === 'pending' && each.provider === 'cash' ? words.collect : words[each.status],
      amount: -each.amount,
    })),
  ].sort((one, other) => Date.parse(one.createdAt) - Date.parse(other.createdAt));
  if (movements.length === 0) return null;
  return (
    <div className="screen-only">
      <Card title={words.title}>
        <div className="divided">
          {movements.map(({ id, label, provider, paidAt, createdAt, amount, currency }) => (
            <PriceLine
              key={id}
              label={label}
              note={`${providers[provider]} · ${format.moment(paidAt ?? createdAt)}`}
              amount={amount}
              currency={currency}
            />
          ))}
        </div>
      </Card>
    </div>
  );
}
