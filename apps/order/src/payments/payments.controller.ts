import { Controller } from '@nestjs/common';
import {
  closeDue,
  orderApi,
  paymentReceived,
  Problem,
  type Bill,
  type BillRequest,
  type CloseDue,
  type InputOf,
  type PaymentReceived,
  type ProblemDocument,
} from '#contracts';
import { OnEvents, Route } from '#platform';
import { billChange } from '../changes/change-payment.js';
import { Changes } from '../changes/changes.js';
import { Orders } from '../store/orders.js';
import { DelayedClose } from './delayed-close.js';
import { billOrder } from './order-payment.js';
import { receivePayment } from './receive-payment.js';

type BillRequests = InputOf<typeof orderApi.openBills>;

@Controller()
export class PaymentsController {
  constructor(
    private readonly orders: Orders,
    private readonly changes: Changes,
    private readonly delayedClose: DelayedClose,
  ) {}

  @Route(orderApi.openBills)
  openBills({ body }: BillRequests): Promise<(Bill | ProblemDocument)[]> {
    return Promise.all(
      body.map((request) =>
        this.openBill(request).catch((error: unknown) => {
          if (error instanceof Problem) return error.toJSON();
          throw error;
        }),
      ),
    );
  }

  @OnEvents(paymentReceived)
  async receive(payments: PaymentReceived[]): Promise<void> {
    await Promise.all(
      payments
        .filter(({ purpose }) => purpose !== 'waitlist')
        .map((payment) =>
          this.orders.updateAndHandOver(payment.orderId, payment.cause, (draft) =>
            receivePayment(draft, payment),
          ),
        ),
    );
  }

  @OnEvents(closeDue)
  close(dues: CloseDue[]): Promise<void> {
    return this.delayedClose.close(dues);
  }

  private async openBill(request: BillRequest): Promise<Bill> {
    const { purpose, subjectId, accountId } = request;
    if (purpose !== 'change') {
      return this.orders.update(subjectId, (draft) => billOrder(draft, request));
    }
    const orderId = await this.changes.orderIdOf(subjectId);
    return this.orders.update(orderId, (draft) => billChange(draft, subjectId, accountId));
  }
}
