import { AlipayRequestError, AlipaySdk } from 'alipay-sdk';
import { z } from 'zod';
import { decimalAmount, idSchema, isoInZone, MINUTE, Problem, toMinorUnits } from '#contracts';
import type { Clock, Settings } from '#platform';
import { PROVIDER_TIMEOUT_MS, ProviderBreaker, REMOTE_CONCURRENCY } from '../provider-breaker.js';
import type {
  Attempt,
  Checkout,
  Notification,
  PaymentProvider,
  RefundOrder,
  Report,
} from '../provider.js';
import { alipaySettings } from './alipay-settings.js';

const CURRENCY = 'CNY';
/** Alipay refuses a deadline less than a minute away. */
const SHORTEST_CHECKOUT_MS = 2 * MINUTE;
const CLOCK_MARGIN_MS = 5 * MINUTE;
const NO_TRADE = 'ACQ.TRADE_NOT_EXIST';

const STATES = {
  WAIT_BUYER_PAY: 'open',
  TRADE_SUCCESS: 'paid',
  TRADE_FINISHED: 'paid',
  TRADE_CLOSED: 'closed',
} as const;

const tradeSchema = z.object({
  out_trade_no: z
    .string()
    .transform((text) => text.replaceAll('_', '-'))
    .pipe(idSchema),
  trade_status: z.enum(Object.keys(STATES) as (keyof typeof STATES)[]),
  total_amount: z.string(),
  trans_currency: z.string().default(CURRENCY),
});

/** Alipay's numbers allow no hyphen. */
function numberOf(id: string): string {
  return id.replaceAll('-', '_');
}

function beijingTime(instant: number): string {
  return isoInZone(instant, 'Asia/Shanghai').slice(0, 19).replace('T', ' ');
}

function deadlineOf({ createdAt, expiresAt }: Attempt): number {
  return Math.max(expiresAt.getTime(), createdAt.getTime() + SHORTEST_CHECKOUT_MS);
}

function reportOf(trade: z.infer<typeof tradeSchema>): Report {
  return {
    paymentId: trade.out_trade_no,
    state: STATES[trade.trade_status],
    amount: toMinorUnits(trade.total_amount, CURRENCY),
    currency: trade.trans_currency,
  };
}

function codeOf(error: unknown): string | undefined {
  return error instanceof AlipayRequestError ? error.code : undefined;
}

/** Alipay's payment page for websites. */
export class Alipay implements PaymentProvider {
  readonly concurrency = REMOTE_CONCURRENCY;
  private readonly sdk: AlipaySdk;
  private readonly sellerId: string;
  readonly breaker = new ProviderBreaker('Alipay', (error) =>
    error instanceof AlipayRequestError ? error.responseHttpStatus : undefined,
  );

  constructor(
    settings: Settings,
    private readonly clock: Clock,
    private readonly notifyUrl: string,
  ) {
    const values = settings.read(alipaySettings);
    const { origin } = new URL(values.RAILHEAD_ALIPAY_URL);
    this.sellerId = values.RAILHEAD_ALIPAY_SELLER_ID;
    this.sdk = new AlipaySdk({
      appId: values.RAILHEAD_ALIPAY_APP_ID,
      privateKey: values.RAILHEAD_ALIPAY_PRIVATE_KEY,
      keyType: 'PKCS8',
      alipayPublicKey: values.RAILHEAD_ALIPAY_PUBLIC_KEY,
      endpoint: origin,
      gateway: `${origin}/gateway.do`,
      timeout: PROVIDER_TIMEOUT_MS,
    });
  }

  /** The address is signed here. Alipay hears of the trade only when the buyer signs in. */
  open(attempt: Attempt, returnUrl: string): Promise<Checkout> {
    if (attempt.currency !== CURRENCY) {
      return Promise.reject(new Problem('provider_not_offered', `Alipay takes only ${CURRENCY}`));
    }
    const checkoutUrl = this.sdk.pageExecute('alipay.trade.page.pay', 'GET', {
      // The SDK would use the host's time zone.
      timestamp: beijingTime(this.clock.now()),
      notifyUrl: this.notifyUrl,
      returnUrl,
      bizContent: {
        out_trade_no: numberOf(attempt.id),
        product_code: 'FAST_INSTANT_TRADE_PAY',
        total_amount: decimalAmount(attempt.amount, CURRENCY),
        subject: attempt.description.replace(/[/=&]/g, ' ').slice(0, 128),
        time_expire: beijingTime(deadlineOf(attempt)),
      },
    });
    return Promise.resolve({ checkoutUrl, reference: null });
  }

  async query(attempt: Attempt): Promise<Report> {
    try {
      return reportOf(tradeSchema.parse(await this.call('query', attempt)));
    } catch (error) {
      if (codeOf(error) !== NO_TRADE) throw error;
      // A trade that does not exist can still be made, until the deadline in its address.
      const isOver = this.clock.now() > deadlineOf(attempt) + CLOCK_MARGIN_MS;
      return { paymentId: attempt.id, state: isOver ? 'closed' : 'open' };
    }
  }

  async close(attempt: Attempt): Promise<Report> {
    const report = await this.query(attempt);
    if (report.state !== 'open') return report;
    try {
      await this.call('close', attempt);
      return { paymentId: attempt.id, state: 'closed' };
    } catch (error) {
      if (codeOf(error) === NO_TRADE) return report;
      if (codeOf(error) === 'ACQ.TRADE_STATUS_ERROR') return this.query(attempt);
      throw error;
    }
  }

  async refund({ id, amount, payment }: RefundOrder): Promise<void> {
    const request = { out_request_no: numberOf(id) };
    const refund_amount = decimalAmount(amount, CURRENCY);
    const answer = await this.call('refund', payment, { ...request, refund_amount });
    if (answer.fund_change === 'Y') return;
    // No money moved this time. It may have on an earlier call, whose answer was lost.
    const known = await this.call('fastpay/refund/query', payment, request);
    if (known.refund_status !== 'REFUND_SUCCESS') throw new Error('Alipay has not paid it yet');
  }

  readNotification({ bytes }: Notification): Report {
    const fields = Object.fromEntries(new URLSearchParams(Buffer.from(bytes).toString()));
    if (fields.sign_type !== 'RSA2' || !this.sdk.checkNotifySignV2(fields)) {
      throw new Problem('notification_refused', 'The signature is wrong');
    }
    // Alipay signs every merchant's notifications alike.
    if (fields.app_id !== this.sdk.config.appId || fields.seller_id !== this.sellerId) {
      throw new Problem('notification_refused', 'It is for another merchant');
    }
    const trade = tradeSchema.safeParse(fields);
    if (!trade.success) throw new Problem('notification_refused', 'There is no such payment');
    return reportOf(trade.data);
  }

  private async call(
    action: string,
    { id }: Attempt,
    fields: Record<string, string> = {},
  ): Promise<Record<string, unknown>> {
    const body = { out_trade_no: numberOf(id), ...fields };
    const { data } = await this.breaker.call(() =>
      this.sdk.curl<Record<string, unknown>>('POST', `/v3/alipay/trade/${action}`, { body }),
    );
    return data;
  }
}
