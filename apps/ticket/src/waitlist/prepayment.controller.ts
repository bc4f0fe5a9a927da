import { Controller } from '@nestjs/common';
import {
  paymentReceived,
  Problem,
  waitlistApi,
  type Bill,
  type InputOf,
  type OutputOf,
  type PaymentReceived,
} from '#contracts';
import { Clock, OnEvents, Route } from '#platform';
import { Writer } from '../writer/writer.js';
import type { Entry } from './entry.js';
import { JoinLine, noSuchRequest, requestClosed } from './request-commands.js';
import { StoredRequests } from './stored-requests.js';

@Controller()
export class PrepaymentController {
  constructor(
    private readonly writer: Writer,
    private readonly requests: StoredRequests,
    private readonly clock: Clock,
  ) {}

  @Route(waitlistApi.openBills)
  async bills({
    body,
  }: InputOf<typeof waitlistApi.openBills>): Promise<OutputOf<typeof waitlistApi.openBills>> {
    const entries = await this.requests.byIds(body.map(({ subjectId }) => subjectId));
    return body.map(({ subjectId, accountId }) => {
      const entry = entries.get(subjectId);
      const bill = entry?.accountId === accountId ? this.billFor(entry) : noSuchRequest();
      return bill instanceof Problem ? bill.toJSON() : bill;
    });
  }

  @OnEvents(paymentReceived)
  async join(payments: PaymentReceived[]): Promise<void> {
    const prepayments = payments.filter(({ purpose }) => purpose === 'waitlist');
    if (prepayments.length === 0) return;
    const entries = await this.requests.byIds(prepayments.map(({ subjectId }) => subjectId));
    await this.writer.submitAll(
      prepayments.map(
        (payment) => new JoinLine(payment, entries.get(payment.subjectId)?.choices ?? []),
      ),
    );
  }

  private billFor(entry: Entry): Bill | Problem {
    if (entry.status !== 'unpaid') return requestClosed(entry);
    if (entry.payBy <= this.clock.now())
      return new Problem('waitlist_request_closed', 'The time to pay has passed');
    const trains = new Set(entry.choices.map(({ trainNumber }) => trainNumber));
    return {
      purpose: 'waitlist',
      subjectId: entry.id,
      orderId: entry.id,
      accountId: entry.accountId,
      amount: entry.prepayment,
      currency: entry.currency,
      description: `Waitlist for ${[...trains].slice(0, 5).join(', ')}`,
      expiresAt: new Date(entry.payBy).toISOString(),
    };
  }
}
