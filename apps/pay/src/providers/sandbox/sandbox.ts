import { createHmac, randomUUID, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Problem, sandboxApi } from '#contracts';
import { secretSetting, Settings } from '#platform';
import { PublicUrl } from '../../public-url.js';
import type {
  Attempt,
  Checkout,
  Notification,
  PaymentProvider,
  RefundOrder,
  Report,
} from '../provider.js';
import { Charges, type Charge } from './charges.js';

const SIGNATURE_HEADER = 'sandbox-signature';

function reportOf(paymentId: string, charge: Charge | undefined): Report {
  if (!charge) throw new Error(`The sandbox has no charge for payment ${paymentId}`);
  return { paymentId, state: charge.state, amount: charge.amount, currency: charge.currency };
}

/** A provider that behaves like a real one, but takes no money. */
@Injectable()
export class Sandbox implements PaymentProvider {
  readonly concurrency = 500;
  private readonly key: Buffer;

  constructor(
    private readonly charges: Charges,
    private readonly publicUrl: PublicUrl,
    settings: Settings,
  ) {
    // Derived, so that nothing else signed with the installation's key passes as a notification.
    const { RAILHEAD_SIGNING_KEY } = settings.read({ RAILHEAD_SIGNING_KEY: secretSetting });
    this.key = createHmac('sha256', RAILHEAD_SIGNING_KEY).update('sandbox').digest();
  }

  async open({ id, amount, currency, description }: Attempt, returnUrl: string): Promise<Checkout> {
    const token = randomUUID();
    const charge = { paymentId: id, token, amount, currency, description, returnUrl };
    await this.charges.opening.add({ ...charge, state: 'open' });
    const checkoutUrl = this.publicUrl.ofEndpoint(sandboxApi.showSandboxCashier, { token });
    return { checkoutUrl, reference: null };
  }

  async query({ id }: Attempt): Promise<Report> {
    return reportOf(id, await this.charges.byPayment.add(id));
  }

  async close({ id }: Attempt): Promise<Report> {
    return reportOf(id, await this.charges.closing.add(id));
  }

  async refund({ id, amount, payment }: RefundOrder): Promise<void> {
    await this.charges.refunding.add({ id, amount, paymentId: payment.id });
  }

  notificationOf(charge: Charge): Notification {
    const bytes = Buffer.from(JSON.stringify(reportOf(charge.paymentId, charge)));
    return { bytes, headers: { [SIGNATURE_HEADER]: this.sign(bytes).toString('hex') } };
  }

  readNotification({ bytes, headers }: Notification): Report {
    const expected = this.sign(bytes);
    const given = Buffer.from(String(headers[SIGNATURE_HEADER]), 'hex');
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw new Problem('notification_refused', 'The signature is wrong');
    }
    return JSON.parse(Buffer.from(bytes).toString()) as Report;
  }

  private sign(bytes: Uint8Array): Buffer {
    return createHmac('sha256', this.key).update(bytes).digest();
  }
}
