import { Controller } from '@nestjs/common';
import { IsNull } from 'typeorm';
import {
  pageWindow,
  payApi as api,
  Problem,
  refundRequested,
  type InputOf,
  type OutputOf,
  type PaymentRefund,
  type PendingRefund,
  type RefundRequested,
} from '#contracts';
import { CurrentOperator, Database, OnEvents, Route } from '#platform';
import { pendingRefundView, refundView } from '../views.js';
import { Payouts } from './payouts.js';
import { RefundBook } from './refund-book.js';
import { RefundRecord } from './refund.entity.js';

const NO_SUCH_REFUND = 'No such refund';
const ALREADY_PAID = 'The refund is already paid';

@Controller()
export class RefundsController {
  constructor(
    private readonly database: Database,
    private readonly operator: CurrentOperator,
    private readonly book: RefundBook,
    private readonly payouts: Payouts,
  ) {}

  @OnEvents(refundRequested)
  async onRefundRequested(requests: RefundRequested[]): Promise<void> {
    await this.book.record(requests);
    // The clerk has opened the till already.
    if (requests.some(({ clerkId }) => clerkId)) await this.payouts.payDue('cash');
  }

  @Route(api.listPendingRefunds)
  async listPending({
    query: { page, pageSize, provider },
  }: InputOf<typeof api.listPendingRefunds>): Promise<OutputOf<typeof api.listPendingRefunds>> {
    const { timeZone } = await this.operator.get();
    const [refunds, total] = await this.database.manager.findAndCount(RefundRecord, {
      where: { paidAt: IsNull(), ...(provider && { provider }) },
      order: { createdAt: 'ASC', id: 'ASC' },
      ...pageWindow({ page, pageSize }),
    });
    const views = refunds.map((refund) => pendingRefundView(refund, timeZone));
    return { refunds: views, page, pageSize, total };
  }

  @Route(api.retryRefund)
  async retry({ params }: InputOf<typeof api.retryRefund>): Promise<PendingRefund> {
    const { timeZone } = await this.operator.get();
    const refund = await this.find(params.id);
    if (refund.paidAt) throw new Problem('refund_not_pending', ALREADY_PAID);
    if (refund.provider === 'cash') {
      throw new Problem('refund_not_pending', 'A cash refund is paid out by a clerk');
    }
    await this.payouts.pay([refund]);
    return pendingRefundView(await this.find(params.id), timeZone);
  }

  @Route(api.payOutRefund)
  async payOut({ caller, params }: InputOf<typeof api.payOutRefund>): Promise<PaymentRefund> {
    const { timeZone } = await this.operator.get();
    const { id, provider, payment, nextAttemptAt } = await this.find(params.id);
    if (caller.role === 'agent' && payment.payerId !== caller.accountId) {
      throw new Problem('not_found', NO_SUCH_REFUND);
    }
    if (provider !== 'cash') {
      throw new Problem('refund_not_pending', `This refund goes back through ${provider}`);
    }
    // Cash with an attempt due has been handed over by another clerk.
    if (nextAttemptAt || (await this.book.markPaid([id], caller.accountId)) === 0) {
      throw new Problem('refund_not_pending', ALREADY_PAID);
    }
    return refundView(await this.find(id), timeZone);
  }

  private async find(id: string): Promise<RefundRecord> {
    const refund = await this.database.manager.findOneBy(RefundRecord, { id });
    if (!refund) throw new Problem('not_found', NO_SUCH_REFUND);
    return refund;
  }
}
