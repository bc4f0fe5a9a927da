import { Injectable } from '@nestjs/common';
import { Problem, type Bill, type Caller, type Cause, type WayToPay } from '#contracts';
import { Batcher, Clock, Database, newId, rows, sql } from '#platform';
import { Providers } from '../providers/providers.js';
import { PublicUrl } from '../public-url.js';
import { BillOwners } from './bill-owners.js';
import { PaymentRecord } from './payment.entity.js';
import { FIRST_CHECK_MS } from './reconciliation.js';
import { Settlement } from './settlement.js';

const MAX_OPEN_ATTEMPTS = 30;

/** Starts payments. */
@Injectable()
export class Checkouts {
  private readonly counting = new Batcher((subjectIds: string[]) => this.countOpen(subjectIds));
  private readonly storing = new Batcher((payments: PaymentRecord[]) => this.store(payments));

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly providers: Providers,
    private readonly owners: BillOwners,
    private readonly settlement: Settlement,
    private readonly publicUrl: PublicUrl,
  ) {}

  async start(
    caller: Caller,
    subject: Pick<Bill, 'purpose' | 'subjectId'>,
    way: WayToPay,
  ): Promise<PaymentRecord> {
    const provider = await this.providers.offeredTo(caller, way);
    const atWindow = caller.role === 'clerk' && way === 'cash';
    const [bill, openAttempts] = await Promise.all([
      this.owners.open({ ...subject, accountId: caller.accountId, atWindow }),
      this.counting.add(subject.subjectId),
    ]);
    if (openAttempts >= MAX_OPEN_ATTEMPTS) {
      const detail = `${MAX_OPEN_ATTEMPTS} attempts to pay this are open; finish one of them`;
      throw new Problem('too_many_payment_attempts', detail);
    }

    // Nobody can pay a checkout before they are given its address, so it may be opened first.
    const payment = this.attemptAt(bill, caller, way);
    Object.assign(payment, await provider.open(payment, this.returnUrlOf(bill)));
    await this.storing.add(payment);
    return way === 'cash' ? this.receiveCash(payment, caller.cause) : payment;
  }

  private attemptAt(bill: Bill, caller: Caller, provider: WayToPay): PaymentRecord {
    return Object.assign(new PaymentRecord(), {
      ...bill,
      id: newId(),
      payerId: caller.accountId,
      provider,
      reference: null,
      checkoutUrl: null,
      status: 'pending',
      createdAt: this.clock.date(),
      expiresAt: new Date(bill.expiresAt),
      paidAt: null,
    });
  }

  private returnUrlOf({ purpose, orderId }: Bill): string {
    return this.publicUrl.ofPage(purpose === 'waitlist' ? '/waitlist' : `/orders/${orderId}`);
  }

  private async receiveCash(
    { id, amount, currency }: PaymentRecord,
    cause?: Cause,
  ): Promise<PaymentRecord> {
    const report = { paymentId: id, state: 'paid', amount, currency } as const;
    const received = await this.settlement.settle('cash', report, cause);
    await this.owners.tell(received, cause);
    return received;
  }

  private async countOpen(subjectIds: string[]): Promise<number[]> {
    const found = await this.database.query<{ subjectId: string; open: number }>(sql`
      SELECT subject_id AS "subjectId", count(*) FILTER (WHERE status = 'pending')::int AS open
      FROM pay.payments WHERE subject_id = ANY(${subjectIds}::uuid[]) GROUP BY subject_id`);
    const counts = new Map(found.map(({ subjectId, open }) => [subjectId, open]));
    return subjectIds.map((subjectId) => counts.get(subjectId) ?? 0);
  }

  private store(payments: PaymentRecord[]): Promise<undefined[]> {
    const given = rows(
      payments,
      `given (id uuid, purpose text, "subjectId" uuid, "orderId" uuid, "accountId" uuid,
        "payerId" uuid, amount bigint, currency text, description text, provider text,
        reference text, "checkoutUrl" text, "createdAt" timestamptz, "expiresAt" timestamptz)`,
    );
    return this.database.query(sql`
      INSERT INTO pay.payments (id, purpose, subject_id, order_id, account_id, payer_id, amount,
        currency, description, provider, reference, checkout_url, created_at, expires_at,
        next_check_at)
      SELECT *, ${new Date(this.clock.now() + FIRST_CHECK_MS)} FROM ${given}`);
  }
}
