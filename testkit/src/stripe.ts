import { createHmac, randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { sumOf, type Payment } from '#contracts';
import { StandIn, type Flaw, type Notification, type ProviderSide } from './stand-in.js';
import type { Reply } from './stand-in.js';

type Form = Partial<Record<string, string>>;

interface Session {
  id: string;
  url: string;
  status: 'open' | 'complete' | 'expired';
  payment_status: 'unpaid' | 'paid';
  payment_intent: { id: string; status: string } | null;
  amount_total: number;
  currency?: string;
  metadata: { railhead_id?: string };
}

interface Refund {
  id: string;
  status: 'succeeded' | 'failed';
  amount: number;
  metadata: { railhead_id?: string };
}

function refusal(status: number, message: string): Reply {
  return { status, body: JSON.stringify({ error: { type: 'invalid_request_error', message } }) };
}

export class StripeStandIn extends StandIn implements ProviderSide {
  private readonly secretKey = `sk_test_${randomUUID()}`;
  private readonly webhookSecret = `whsec_${randomUUID()}`;
  private readonly sessions = new Map<string, Session>();
  /** By payment intent. */
  private readonly refunds = new Map<string | undefined, Refund[]>();
  private readonly replies = new Map<unknown, Reply>();

  /** Stripe forgets an idempotency key after a day. Unless told to keep it, this does at once. */
  constructor(private readonly options: { keepsKeys?: true } = {}) {
    super();
  }

  visit(payment: Payment): Promise<void> {
    this.sessionOf(payment);
    return Promise.resolve();
  }

  pay(payment: Payment): Promise<boolean> {
    const session = this.sessionOf(payment);
    if (session.status !== 'open') return Promise.resolve(false);
    const payment_intent = { id: `pi_${session.id}`, status: 'succeeded' };
    Object.assign(session, { status: 'complete', payment_status: 'paid', payment_intent });
    return Promise.resolve(true);
  }

  /** The buyer finishes with a method whose money has yet to arrive, or has failed to. */
  debit(payment: Payment, status: 'processing' | 'requires_payment_method'): Notification {
    const session = this.sessionOf(payment);
    Object.assign(session, { status: 'complete', payment_intent: { id: 'pi_debit', status } });
    return this.event('checkout.session.completed', { ...session, payment_intent: 'pi_debit' });
  }

  /** The bank sends a refund back. */
  failRefund(payment: Payment): Notification {
    const refund = this.refundsOf(payment).at(-1);
    if (!refund) throw new Error(`Payment ${payment.id} has no refund`);
    return this.event('refund.failed', Object.assign(refund, { status: 'failed' }));
  }

  notification(payment: Payment, flaw?: Flaw): Notification {
    const session = {
      ...this.sessionOf(payment),
      status: 'complete',
      payment_status: 'paid',
      ...(flaw === 'payment' && { id: 'cs_another' }),
      ...(flaw === 'currency' && { currency: 'usd' }),
      ...(flaw === 'amount' && { amount_total: 1 }),
    };
    return this.event('checkout.session.completed', session, flaw);
  }

  event(type: string, object: object, flaw?: Flaw): Notification {
    const account = flaw === 'merchant' ? 'acct_another' : undefined;
    const event = { object: 'event', type, livemode: false, account, data: { object } };
    const body = JSON.stringify(event, null, 2);
    const time = Math.floor(Date.now() / 1000);
    const secret = flaw === 'signature' ? 'whsec_guessed' : this.webhookSecret;
    const signature = createHmac('sha256', secret).update(`${time}.${body}`).digest('hex');
    return {
      headers: {
        'content-type': 'application/json',
        'stripe-signature': `t=${time},v1=${signature}`,
      },
      body,
    };
  }

  charged(payment: Payment): number {
    const session = this.sessionOf(payment);
    return session.payment_status === 'paid' ? session.amount_total : 0;
  }

  refunded(payment: Payment): Promise<number> {
    const succeeded = this.refundsOf(payment).filter(({ status }) => status === 'succeeded');
    return Promise.resolve(sumOf(succeeded, ({ amount }) => amount));
  }

  protected settings(): Record<string, string> {
    return {
      RAILHEAD_STRIPE_URL: this.url,
      RAILHEAD_STRIPE_SECRET_KEY: this.secretKey,
      RAILHEAD_STRIPE_WEBHOOK_SECRET: this.webhookSecret,
    };
  }

  protected answer(request: IncomingMessage, body: string): Reply {
    const key = request.headers['idempotency-key'];
    const reply = this.replies.get(key) ?? this.act(request, body);
    if (!this.options.keepsKeys) this.replies.clear();
    if (key) this.replies.set(key, reply);
    return reply;
  }

  private act({ method, url = '', headers }: IncomingMessage, body: string): Reply {
    if (headers.authorization !== `Bearer ${this.secretKey}`) return refusal(401, 'Invalid key');
    const { pathname, search } = new URL(url, this.url);
    const form = Object.fromEntries(new URLSearchParams(body || search));
    const outcome =
      pathname === '/v1/refunds'
        ? this.actOnRefunds(method, form)
        : this.actOnSessions(pathname.split('/').slice(4), form);
    if (typeof outcome === 'string') return refusal(400, outcome);
    return { status: 200, body: JSON.stringify(outcome) };
  }

  private actOnSessions([id, action]: string[], form: Form): object | string {
    if (!id) return this.createSession(form);
    const session = this.sessions.get(id);
    if (!session) return 'No such session';
    if (action === 'expire') {
      if (session.status !== 'open') return 'Only an open session can be expired';
      session.status = 'expired';
    }
    if (form['expand[0]'] === 'payment_intent') return session;
    return { ...session, payment_intent: session.payment_intent?.id ?? null };
  }

  private createSession(form: Form): Session {
    const id = `cs_test_${randomUUID()}`;
    const session: Session = {
      id,
      url: `${this.url}/pay/${id}`,
      status: 'open',
      payment_status: 'unpaid',
      payment_intent: null,
      amount_total: Number(form['line_items[0][price_data][unit_amount]']),
      currency: form['line_items[0][price_data][currency]'],
      metadata: { railhead_id: form['metadata[railhead_id]'] },
    };
    this.sessions.set(id, session);
    return session;
  }

  private actOnRefunds(method: string | undefined, form: Form): object {
    const data = this.refunds.get(form.payment_intent) ?? [];
    if (method === 'GET') return { object: 'list', has_more: false, data };
    const metadata = { railhead_id: form['metadata[railhead_id]'] };
    const amount = Number(form.amount);
    const refund: Refund = { id: randomUUID(), status: 'succeeded', amount, metadata };
    this.refunds.set(form.payment_intent, [...data, refund]);
    return refund;
  }

  private sessionOf({ id, checkoutUrl }: Payment): Session {
    const session = this.sessions.get(checkoutUrl?.split('/').at(-1) ?? '');
    if (!session) throw new Error(`Payment ${id} has no session`);
    return session;
  }

  private refundsOf(payment: Payment): Refund[] {
    return this.refunds.get(this.sessionOf(payment).payment_intent?.id) ?? [];
  }
}
