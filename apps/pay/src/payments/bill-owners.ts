import { Injectable } from '@nestjs/common';
import {
  defineApi,
  openBills,
  orderApi,
  paymentReceived,
  Problem,
  waitlistApi,
  type Bill,
  type BillRequest,
  type Caller,
  type Cause,
  type PaymentReceived,
  type ProblemDocument,
} from '#contracts';
import { Batcher, Handover, ServiceClient } from '#platform';
import type { PaymentRecord } from './payment.entity.js';

const OWNERS = { order: 'order', change: 'order', waitlist: 'ticket' } as const;

/** The event that announces a payment, or none if its money has not arrived. */
export function receiptsOf(payment: PaymentRecord, cause?: Cause): PaymentReceived[] {
  const { id, purpose, subjectId, orderId, accountId, amount, currency, provider } = payment;
  if (!payment.paidAt) return [];
  const bill = { purpose, subjectId, orderId, accountId, amount, currency };
  return [{ ...bill, paymentId: id, provider, paidAt: payment.paidAt.toISOString(), cause }];
}

/** The services that set the price of a payment, and decide whether they still want it. */
@Injectable()
export class BillOwners {
  private readonly batchers = { order: this.batcher('order'), ticket: this.batcher('ticket') };

  constructor(
    private readonly services: ServiceClient,
    private readonly handover: Handover,
  ) {}

  async open(request: BillRequest): Promise<Bill> {
    const answer = await this.batchers[OWNERS[request.purpose]].add(request);
    if ('code' in answer) throw new Problem(answer.code, answer.detail);
    return answer;
  }

  /** Lets the buyer see the result at once, without waiting for the bus. */
  tell(payment: PaymentRecord, cause: Cause | undefined): Promise<void> {
    return this.handover.give(OWNERS[payment.purpose], paymentReceived, receiptsOf(payment, cause));
  }

  /** Throws `not_found` unless the caller may read the order, or waitlist request, of this id. */
  async requireReader(caller: Caller, id: string): Promise<void> {
    try {
      await this.services.call(orderApi.getOrder, { params: { id } }, { caller });
    } catch (error) {
      if (!(error instanceof Problem && error.code === 'not_found')) throw error;
      await this.services.call(waitlistApi.getWaitlistRequest, { params: { id } }, { caller });
    }
  }

  private batcher(owner: 'order' | 'ticket'): Batcher<BillRequest, Bill | ProblemDocument> {
    const api = defineApi(owner, { openBills });
    return new Batcher((body) => this.services.call(api.openBills, { body }));
  }
}
