import { Controller } from '@nestjs/common';
import {
  payApi as api,
  Problem,
  type Caller,
  type InputOf,
  type OutputOf,
  type Payment,
  type PaymentPurpose,
} from '#contracts';
import { CurrentOperator, Database, Route } from '#platform';
import { RefundRecord } from '../refunds/refund.entity.js';
import { paymentView, refundView } from '../views.js';
import { BillOwners } from './bill-owners.js';
import { Checkouts } from './checkouts.js';
import { Notifications } from './notifications.js';
import { PaymentRecord } from './payment.entity.js';
import { Reconciliation } from './reconciliation.js';

type PaymentRequest = InputOf<typeof api.payOrder>;

function maySee({ role, accountId }: Caller, payment: PaymentRecord): boolean {
  const isOwn = payment.accountId === accountId || payment.payerId === accountId;
  return isOwn || role === 'clerk' || role === 'operator';
}

@Controller()
export class PaymentsController {
  constructor(
    private readonly database: Database,
    private readonly operator: CurrentOperator,
    private readonly owners: BillOwners,
    private readonly checkouts: Checkouts,
    private readonly notifications: Notifications,
    private readonly reconciliation: Reconciliation,
  ) {}

  @Route(api.payOrder)
  payOrder(request: PaymentRequest): Promise<Payment> {
    return this.start('order', request);
  }

  @Route(api.payChange)
  payChange(request: PaymentRequest): Promise<Payment> {
    return this.start('change', request);
  }

  @Route(api.payWaitlistRequest)
  payWaitlistRequest(request: PaymentRequest): Promise<Payment> {
    return this.start('waitlist', request);
  }

  @Route(api.getPayment)
  async get({ caller, params }: InputOf<typeof api.getPayment>): Promise<Payment> {
    const payment = await this.database.manager.findOneBy(PaymentRecord, params);
    if (!payment || !maySee(caller, payment)) throw new Problem('not_found', 'No such payment');
    return paymentView(payment, (await this.operator.get()).timeZone);
  }

  @Route(api.listPayments)
  async list({
    caller,
    params,
  }: InputOf<typeof api.listPayments>): Promise<OutputOf<typeof api.listPayments>> {
    const { manager } = this.database;
    const where = { orderId: params.id };
    const order = { createdAt: 'ASC', id: 'ASC' } as const;
    const [payments, refunds, { timeZone }] = await Promise.all([
      manager.find(PaymentRecord, { where, order }),
      manager.find(RefundRecord, { where: { payment: where }, order }),
      this.operator.get(),
    ]);
    const visible = payments.filter((payment) => maySee(caller, payment));
    if (visible.length === 0) await this.owners.requireReader(caller, params.id);
    return {
      payments: visible.map((payment) => paymentView(payment, timeZone)),
      refunds: refunds
        .filter(({ payment }) => maySee(caller, payment))
        .map((refund) => refundView(refund, timeZone)),
    };
  }

  @Route(api.receiveNotification)
  async notify(request: InputOf<typeof api.receiveNotification>): Promise<'success'> {
    await this.notifications.receive(request.params.provider, request, request.cause);
    return 'success';
  }

  @Route(api.closeAttempts)
  async closeAttempts({
    body,
  }: InputOf<typeof api.closeAttempts>): Promise<OutputOf<typeof api.closeAttempts>> {
    return { received: await this.reconciliation.closeAttempts(body.subjectIds) };
  }

  private async start(purpose: PaymentPurpose, request: PaymentRequest): Promise<Payment> {
    const { caller, params, body } = request;
    const { timeZone } = await this.operator.get();
    const subject = { purpose, subjectId: params.id };
    return paymentView(await this.checkouts.start(caller, subject, body.provider), timeZone);
  }
}
