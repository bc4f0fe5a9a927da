import { setTimeout as sleep } from 'node:timers/promises';
import { encodeCall, payApi, SECOND, type Payment } from '#contracts';
import type { StripeStandIn } from '#testkit';
import type { Gateways } from './gateways.js';

export type Callbacks = 'prompt' | 'late' | 'repeated' | 'missing';

const DELAYS_MS: Record<Callbacks, number[]> = {
  prompt: [0],
  late: [6 * SECOND],
  repeated: [0, 0, 0, 3 * SECOND],
  missing: [],
};
const MOST_DELIVERIES = 8;

/** The provider's payment page, which takes the money and then calls Railhead back. */
export class Checkouts {
  callbacks: Callbacks = 'prompt';

  constructor(
    private readonly provider: StripeStandIn,
    private readonly gateways: Gateways,
  ) {}

  async pay(payment: Payment): Promise<void> {
    if (!(await this.provider.pay(payment))) return;
    for (const delayMs of DELAYS_MS[this.callbacks]) void this.callBack(payment, delayMs);
  }

  private async callBack(payment: Payment, delayMs: number): Promise<void> {
    await sleep(delayMs);
    const { headers, body } = this.provider.notification(payment);
    const call = encodeCall(payApi.receiveNotification, { params: { provider: 'stripe' } });
    for (let delivery = 0; delivery < MOST_DELIVERIES; delivery++) {
      const { attempt } = await this.gateways.send({ ...call, headers, body });
      if (attempt.status === 200) return;
      await sleep(SECOND);
    }
  }
}
