import { createHmac, randomUUID } from 'node:crypto';
import { sandboxApi, type Payment } from '#contracts';
import type { Flaw, ProviderSide } from '#testkit';
import { pressPay } from '../payments.js';
import type { Railhead } from '../railhead.js';

/** The sandbox needs no stand-in. It notifies by itself, as soon as it is paid. */
export class SandboxSide implements ProviderSide {
  constructor(private readonly railhead: Railhead) {}

  async visit(payment: Payment) {
    expect((await this.railhead.client().request('GET', payment.checkoutUrl!)).status).toBe(200);
  }

  async pay(payment: Payment) {
    return (await pressPay(this.railhead.client(), payment)).status === 200;
  }

  notification({ id, amount, currency }: Payment, flaw?: Flaw) {
    const report = JSON.stringify({
      paymentId: flaw === 'payment' ? randomUUID() : id,
      state: 'paid',
      amount: flaw === 'amount' ? 1 : amount,
      currency: flaw === 'currency' ? 'USD' : currency,
    });
    // Its only merchant is the installation that holds the key.
    const isForged = flaw === 'signature' || flaw === 'merchant';
    const secret = isForged ? 'another key' : this.railhead.variables.RAILHEAD_SIGNING_KEY!;
    const key = createHmac('sha256', secret).update('sandbox').digest();
    return { headers: {}, body: createHmac('sha256', key).update(report).digest('hex') + report };
  }

  async refunded({ id }: Payment) {
    const charges = await this.railhead.internal(sandboxApi.listSandboxCharges, { query: {} });
    return charges.find(({ paymentId }) => paymentId === id)!.refunded;
  }
}
