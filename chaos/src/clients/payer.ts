import { setTimeout as sleep } from 'node:timers/promises';
import type { Payment } from '#contracts';
import type { Dice } from '../dice.js';
import type { Scene } from '../scene.js';
import type { Client } from './client.js';

const CALLS_FOR = {
  order: { pay: 'payOrder', cancel: 'cancelOrder' },
  change: { pay: 'payChange', cancel: 'cancelChange' },
  waitlist: { pay: 'payWait', cancel: 'withdraw' },
} as const;

const HABITS = {
  pay: 60,
  cancel: 18,
  payTwice: 6,
  payTooLate: 6,
  payWhileCancelling: 8,
  dawdle: 2,
};
const DOZE_MS = 100;

interface Bill {
  purpose: keyof typeof CALLS_FOR;
  id: string;
  expiresAt: string;
}

/** The ways, good and bad, in which a buyer deals with something that is to be paid for. */
export class Payer {
  constructor(
    private readonly scene: Scene,
    private readonly client: Client,
    private readonly dice: Dice,
  ) {}

  settle(purpose: Bill['purpose'], { id, expiresAt }: Omit<Bill, 'purpose'>): Promise<void> {
    return this[this.dice.weighted(HABITS)]({ purpose, id, expiresAt });
  }

  private async pay(bill: Bill): Promise<void> {
    await this.press(await this.checkOut(bill));
  }

  private async cancel({ purpose, id }: Bill): Promise<void> {
    await this.client.call(CALLS_FOR[purpose].cancel, { params: { id } });
  }

  private async payTwice(bill: Bill): Promise<void> {
    const payments = [await this.checkOut(bill), await this.checkOut(bill)];
    for (const payment of payments) await this.press(payment);
  }

  private async payTooLate(bill: Bill): Promise<void> {
    const payment = await this.checkOut(bill);
    await this.cancel(bill);
    await this.press(payment);
  }

  private async payWhileCancelling(bill: Bill): Promise<void> {
    const payment = await this.checkOut(bill);
    await Promise.all([
      this.client.callNow(CALLS_FOR[bill.purpose].cancel, { params: { id: bill.id } }),
      this.press(payment),
    ]);
  }

  /** Lets it expire, or pays just as it does. */
  private async dawdle(bill: Bill): Promise<void> {
    const { installation, pacer } = this.scene;
    const payment = this.dice.chance(50) ? await this.checkOut(bill) : undefined;
    const wakeAt = Date.parse(bill.expiresAt) + this.dice.between(-500, 1000);
    while (installation.clock.now() < wakeAt && !pacer.isStopped) await sleep(DOZE_MS);
    if (!pacer.isStopped) await this.press(payment);
  }

  private async checkOut({ purpose, id }: Bill): Promise<Payment | undefined> {
    const input = { params: { id }, body: { provider: 'stripe' } };
    return (await this.client.call(CALLS_FOR[purpose].pay, input)).answer;
  }

  private async press(payment: Payment | undefined): Promise<void> {
    if (payment) await this.scene.checkouts.pay(payment);
  }
}
