import { createHmac, randomUUID, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Problem, sandboxApi } from '#contracts';
import { keysSetting, Settings } from '#platform';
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

const SIGNATURE_LENGTH = 64;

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
    const { RAILHEAD_SIGNING_KEY } = settings.read({ RAILHEAD_SIGNING_KEY: keysSetting });
    this.key = createHmac('sha256', RAILHEAD_SIGNING_KEY[0]).update('sandbox').digest();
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

  /** A notification is its signature in hexadecimal, followed by the report. */
  notificationOf(charge: Charge): Notification {
    const report = Buffer.from(JSON.stringify(reportOf(charge.paymentId, charge)));
    return { bytes: Buffer.concat([this.sign(report), report]), headers: {} };
  }

  readNotification({ bytes }: Notification): Report {
    const report = Buffer.from(bytes.subarray(SIGNATURE_LENGTH));
    const signature = bytes.subarray(0, SIGNATURE_LENGTH);
    if (report.length === 0 || !timingSafeEqual(signature, this.sign(report))) {
      throw new Problem('notification_refused', 'The signature is wrong');
    }
    return JSON.parse(report.toString()) as Report;
  }

  private sign(report: Buffer): Buffer {
    return Buffer.from(createHmac('sha256', this.key).update(report).digest('hex'));
  }
}
