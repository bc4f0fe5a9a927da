import { createHmac, randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { sumOf, type Payment } from '#contracts';
import { StandIn, type Flaw, type ProviderSide, type Reply } from './stand-in.js';

const refusal = (status: number, message: string) => ({
  status,
  body: JSON.stringify({ error: { type: 'invalid_request_error', message } }),
});

/** Stripe forgets an idempotency key after a day. This forgets it after one other call. */
export class StripeStandIn extends StandIn implements ProviderSide {
  private readonly secretKey = `sk_test_${randomUUID()}`;
  private readonly webhookSecret = `whsec_${randomUUID()}`;
  private readonly sessions = new Map<string, any>();
  private readonly refunds: any[] = [];
  private last?: { key: unknown; reply: Reply };

  async visit(payment: Payment) {
    expect(this.sessionOf(payment)).toBeDefined();
  }

  async pay(payment: Payment) {
    const session = this.sessionOf(payment);
    if (session.status !== 'open') return false;
    const payment_intent = { id: `pi_${session.id}`, status: 'succeeded' };
    Object.assign(session, { status: 'complete', payment_status: 'paid', payment_intent });
    return true;
  }

  /** The buyer finishes with a method whose money has yet to arrive, or has failed to. */
  debit(payment: Payment, status: 'processing' | 'requires_payment_method') {
    const session = this.sessionOf(payment);
    Object.assign(session, { status: 'complete', payment_intent: { id: 'pi_debit', status } });
    return this.event('checkout.session.completed', { ...session, payment_intent: 'pi_debit' });
  }

  /** The bank sends a refund back. */
  failRefund(payment: Payment) {
    const refund = Object.assign(this.refundsOf(payment).at(-1), { status: 'failed' });
    return this.event('refund.failed', refund);
  }

  notification(payment: Payment, flaw?: Flaw) {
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

  event(type: string, object: object, flaw?: Flaw) {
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

  async refunded(payment: Payment) {
    const succeeded = this.refundsOf(payment).filter(({ status }) => status === 'succeeded');
    return sumOf(succeeded, ({ amount }) => amount);
  }

  protected settings() {
    return {
      RAILHEAD_STRIPE_URL: this.url,
      RAILHEAD_STRIPE_SECRET_KEY: this.secretKey,
      RAILHEAD_STRIPE_WEBHOOK_SECRET: this.webhookSecret,
    };
  }

  protected answer(request: IncomingMessage, body: string) {
    const key = request.headers['idempotency-key'];
    if (!key || key !== this.last?.key) this.last = { key, reply: this.act(request, body) };
    return this.last.reply;
  }

  private act({ method, url, headers }: IncomingMessage, body: string) {
    if (headers.authorization !== `Bearer ${this.secretKey}`) return refusal(401, 'Invalid key');
    const { pathname, search } = new URL(url!, this.url);
    const form = Object.fromEntries(new URLSearchParams(body || search));
    const outcome =
      pathname === '/v1/refunds'
        ? this.actOnRefunds(method!, form)
        : this.actOnSessions(pathname.split('/').slice(4), form);
    if (typeof outcome === 'string') return refusal(400, outcome);
    return { status: 200, body: JSON.stringify(outcome) };
  }

  private actOnSessions([id, action]: string[], form: Record<string, string>) {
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

  private createSession(form: Record<string, string>) {
    const id = `cs_test_${randomUUID()}`;
    const session = {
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

  private actOnRefunds(method: string, form: Record<string, string>) {
    const { payment_intent } = form;
    if (method === 'GET') {
      const data = this.refunds.filter((refund) => refund.payment_intent === payment_intent);
      return { object: 'list', has_more: false, data };
    }
    const metadata = { railhead_id: form['metadata[railhead_id]'] };
    const amount = Number(form.amount);
    const refund = { id: randomUUID(), status: 'succeeded', payment_intent, amount, metadata };
    this.refunds.push(refund);
    return refund;
  }

  private sessionOf({ checkoutUrl }: Payment) {
    return this.sessions.get(checkoutUrl!.split('/').at(-1)!);
  }

  private refundsOf(payment: Payment) {
    const { id } = this.sessionOf(payment).payment_intent;
    return this.refunds.filter(({ payment_intent }) => payment_intent === id);
  }
}
