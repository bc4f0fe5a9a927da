import Stripe from 'stripe';
import { z } from 'zod';
import { idSchema, MINUTE, Problem, SECOND } from '#contracts';
import type { Clock, Settings } from '#platform';
import { httpUrlSetting } from '#platform';
import { PROVIDER_TIMEOUT_MS, ProviderBreaker, REMOTE_CONCURRENCY } from '../provider-breaker.js';
import type {
  Attempt,
  Checkout,
  FailedRefund,
  Notification,
  PaymentProvider,
  RefundOrder,
  Report,
} from '../provider.js';
import { stripeScale } from './stripe-amounts.js';

type Session = Stripe.Checkout.Session;

/** Just over the least that Stripe allows. We close a session sooner, when its bill expires. */
const SESSION_LIFE_MS = 35 * MINUTE;

const stripeSettings = {
  RAILHEAD_STRIPE_SECRET_KEY: z.string().trim(),
  RAILHEAD_STRIPE_WEBHOOK_SECRET: z.string().trim(),
  RAILHEAD_STRIPE_URL: httpUrlSetting.default('https://api.stripe.com'),
};

/** A session can be complete while a slow method, such as a bank debit, has yet to pay or fail. */
function reportOf(paymentId: string, session: Session): Report {
  const known = { paymentId, reference: session.id };
  if (session.payment_status === 'paid') {
    const currency = (session.currency ?? '').toUpperCase();
    const amount = (session.amount_total ?? 0) / stripeScale(currency);
    return { ...known, state: 'paid', amount, currency };
  }
  const hasFailed =
    session.status === 'complete' &&
    ['requires_payment_method', 'canceled'].includes(intentOf(session)?.status ?? '');
  return { ...known, state: hasFailed || session.status === 'expired' ? 'closed' : 'open' };
}

function intentOf({ payment_intent }: Session): Stripe.PaymentIntent | null {
  return typeof payment_intent === 'string' ? null : payment_intent;
}

/** The account may serve other programs too. What they make has none of our metadata. */
function ourId(metadata: Stripe.Metadata | null): string | undefined {
  return idSchema.safeParse(metadata?.railhead_id).data;
}

/** Stripe's hosted payment page. */
export class StripeCheckout implements PaymentProvider {
  readonly concurrency = REMOTE_CONCURRENCY;
  private readonly sdk: Stripe;
  private readonly webhookSecret: string;
  private readonly isLive: boolean;
  readonly breaker = new ProviderBreaker('Stripe', (error) =>
    error instanceof Stripe.errors.StripeError ? error.statusCode : undefined,
  );

  constructor(
    settings: Settings,
    private readonly clock: Clock,
  ) {
    const values = settings.read(stripeSettings);
    const url = new URL(values.RAILHEAD_STRIPE_URL);
    const protocol = url.protocol === 'https:' ? 'https' : 'http';
    this.webhookSecret = values.RAILHEAD_STRIPE_WEBHOOK_SECRET;
    this.isLive = values.RAILHEAD_STRIPE_SECRET_KEY.includes('_live_');
    this.sdk = new Stripe(values.RAILHEAD_STRIPE_SECRET_KEY, {
      protocol,
      host: url.hostname,
      port: url.port || (protocol === 'https' ? 443 : 80),
      timeout: PROVIDER_TIMEOUT_MS,
      maxNetworkRetries: 0,
      telemetry: false,
    });
  }

  async open({ id, amount, currency, description }: Attempt, returnUrl: string): Promise<Checkout> {
    const price = {
      currency: currency.toLowerCase(),
      unit_amount: amount * stripeScale(currency),
      product_data: { name: description },
    };
    const request: Stripe.Checkout.SessionCreateParams = {
      mode: 'payment',
      line_items: [{ quantity: 1, price_data: price }],
      adaptive_pricing: { enabled: false },
      metadata: { railhead_id: id },
      success_url: returnUrl,
      cancel_url: returnUrl,
      expires_at: Math.floor((this.clock.now() + SESSION_LIFE_MS) / SECOND),
    };
    try {
      const session = await this.breaker.call(() =>
        this.sdk.checkout.sessions.create(request, { idempotencyKey: id }),
      );
      return { checkoutUrl: session.url, reference: session.id };
    } catch (error) {
      if (!(error instanceof Stripe.errors.StripeInvalidRequestError)) throw error;
      throw new Problem('provider_not_offered', `Stripe cannot take this: ${error.message}`);
    }
  }

  async query(attempt: Attempt): Promise<Report> {
    return reportOf(attempt.id, await this.sessionOf(attempt));
  }

  async close(attempt: Attempt): Promise<Report> {
    try {
      const expire = (): Promise<Session> =>
        this.sdk.checkout.sessions.expire(attempt.reference ?? '');
      return reportOf(attempt.id, await this.breaker.call(expire));
    } catch (error) {
      // Only an open session can be expired.
      if (error instanceof Stripe.errors.StripeInvalidRequestError) return this.query(attempt);
      throw error;
    }
  }

  /** Stripe forgets an idempotency key after a day, so its own refunds are searched first. */
  async refund({ id, amount, payment }: RefundOrder): Promise<void> {
    const intent = intentOf(await this.sessionOf(payment));
    if (!intent) throw new Error('Stripe has no payment for this session');
    const all = await this.breaker.call(() =>
      this.sdk.refunds
        .list({ payment_intent: intent.id, limit: 100 })
        .autoPagingToArray({ limit: 10_000 }),
    );
    const earlier = all.filter(({ metadata }) => ourId(metadata) === id);
    const request = {
      payment_intent: intent.id,
      amount: amount * stripeScale(payment.currency),
      metadata: { railhead_id: id },
    };
    const { status } =
      earlier.find((each) => each.status !== 'failed' && each.status !== 'canceled') ??
      (await this.breaker.call(() =>
        this.sdk.refunds.create(request, { idempotencyKey: `${id}-${earlier.length}` }),
      ));
    if (status !== 'succeeded') throw new Error(`Stripe says the refund is ${String(status)}`);
  }

  readNotification(notification: Notification): Report | FailedRefund | undefined {
    const event = this.verified(notification);
    if (event.account !== undefined || event.livemode !== this.isLive) {
      throw new Problem('notification_refused', 'It is for another merchant or mode');
    }
    switch (event.type) {
      case 'checkout.session.completed':
      case 'checkout.session.expired':
      case 'checkout.session.async_payment_succeeded': {
        const paymentId = ourId(event.data.object.metadata);
        return paymentId === undefined ? undefined : reportOf(paymentId, event.data.object);
      }
      case 'refund.failed': {
        const refundId = ourId(event.data.object.metadata);
        return refundId === undefined ? undefined : { refundId };
      }
      default:
        return undefined;
    }
  }

  private verified({ bytes, headers }: Notification): Stripe.Event {
    try {
      const signature = String(headers['stripe-signature']);
      return this.sdk.webhooks.constructEvent(Buffer.from(bytes), signature, this.webhookSecret);
    } catch {
      throw new Problem('notification_refused', 'The signature is wrong or too old');
    }
  }

  private sessionOf({ reference }: Attempt): Promise<Session> {
    return this.breaker.call(() =>
      this.sdk.checkout.sessions.retrieve(reference ?? '', { expand: ['payment_intent'] }),
    );
  }
}
