import type { ReactNode } from 'react';
import type { WayToPay } from '#contracts';
import { useSession } from '../account/session.js';
import { call } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { useServerNow } from '../api/server-clock.js';
import { useFormat } from '../format/use-format.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { RefusalAlert } from '../refusals/refusal-alert.js';
import { useOperator } from '../shell/operator.js';
import { Button } from '../ui/button.js';
import './payment.css';

/** How often to look for a payment's arrival, or for the deadline's effect. */
export const UNPAID_REFRESH_MS = 3000;

const useWords = defineWords({
  en: {
    left: 'left to pay',
    late: 'Time is up. If you have just paid, it will show here in a moment.',
    pay: (provider: string) => `Pay with ${provider}`,
    offline:
      'This railway takes no payment online. Pay at a station window before the time runs out.',
  },
  zh: {
    left: '剩余支付时间',
    late: '支付时间已到。如刚完成支付，结果稍后会显示在这里。',
    pay: (provider) => `${provider}支付`,
    offline: '本铁路未开通在线支付，请在时限内到车站窗口付款。',
  },
});

interface PaymentDueProps {
  title: string;
  payWith: 'payOrder' | 'payChange' | 'payWaitlistRequest';
  bill: { id: string; expiresAt: string; currency: string };
  amount: number;
  /** The way out, for one who won't pay. */
  children: ReactNode;
}

function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function PaymentDue({ title, payWith, bill, amount, children }: PaymentDueProps): ReactNode {
  const words = useWords();
  const { providers } = useVocabulary();
  const { paymentProviders } = useOperator();
  const role = useSession().data?.role;
  const hasTill = role === 'clerk' || role === 'agent';
  const ways: WayToPay[] = hasTill ? ['cash', ...paymentProviders] : paymentProviders;
  const seconds = Math.max(0, Math.floor((Date.parse(bill.expiresAt) - useServerNow(500)) / 1000));
  const payment = useAction(
    (provider: WayToPay) => call(payWith, { params: { id: bill.id }, body: { provider } }),
    ({ checkoutUrl }) => checkoutUrl && location.assign(checkoutUrl),
  );
  return (
    <section className="card stack payment-due screen-only">
      <div className="spread">
        <div>
          <h2>{title}</h2>
          <p className="amount">{useFormat().money(amount, bill.currency)}</p>
        </div>
        <p role="timer" data-urgent={seconds < 60}>
          <span className="amount block">{minutesAndSeconds(seconds)}</span>
          <small>{words.left}</small>
        </p>
      </div>
      {seconds === 0 && <p role="status">{words.late}</p>}
      {ways.length === 0 && <p>{words.offline}</p>}
      <RefusalAlert error={payment.error} />
      <div className="row wrap">
        {ways.map((provider) => (
          <Button
            key={provider}
            look="primary"
            isDisabled={seconds === 0}
            isPending={payment.isPending}
            onPress={() => payment.mutate(provider)}
          >
            {words.pay(providers[provider])}
          </Button>
        ))}
        {children}
      </div>
    </section>
  );
}
