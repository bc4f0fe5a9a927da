import { Injectable } from '@nestjs/common';
import { closeDue, groupBy, payApi, SECOND, type CloseDue, type PaymentReceived } from '#contracts';
import { Log, ServiceClient } from '#platform';
import { abandonChange, findChange } from '../changes/change-steps.js';
import type { Draft } from '../state/draft.js';
import { isPending } from '../state/order-state.js';
import { Orders } from '../store/orders.js';
import { receivePayment } from './receive-payment.js';

const ASK_AGAIN_MS = 5 * SECOND;

function subjectOf({ orderId, changeId }: CloseDue): string {
  return changeId ?? orderId;
}

function mayHaveMoneyOnItsWay({ state, order }: Draft, { changeId }: CloseDue): boolean {
  if (!changeId) return order.status === 'unpaid' && state.attempted;
  const change = findChange(state, changeId);
  return change?.status === 'unpaid' && change.attempted;
}

export function expire(draft: Draft, { changeId }: CloseDue): void {
  if (changeId) {
    const change = findChange(draft.state, changeId);
    if (change && isPending(change)) abandonChange(draft, change, 'expired');
  } else if (draft.order.status === 'unpaid') {
    draft.conclude('expired');
  }
}

/** Expires what is still unpaid at its deadline. */
@Injectable()
export class DelayedClose {
  constructor(
    private readonly orders: Orders,
    private readonly services: ServiceClient,
    private readonly log: Log,
  ) {}

  async close(dues: readonly CloseDue[]): Promise<void> {
    const inDoubt = await Promise.all(
      dues.map((due) =>
        this.orders.update(due.orderId, (draft) => {
          if (mayHaveMoneyOnItsWay(draft, due)) return [due];
          expire(draft, due);
          return [];
        }),
      ),
    );
    await this.closeAfterAsking(inDoubt.flat());
  }

  /** While the pay service cannot say, these keep their seats and hold up no other close. */
  private async closeAfterAsking(dues: readonly CloseDue[]): Promise<void> {
    if (dues.length === 0) return;
    const received = await this.closeAttempts(dues);
    const decide = (draft: Draft, due: CloseDue): void => {
      if (!received) {
        draft.emit(closeDue, due, draft.now + ASK_AGAIN_MS);
        return;
      }
      for (const payment of received.get(subjectOf(due)) ?? []) receivePayment(draft, payment);
      expire(draft, due);
    };
    await Promise.all(
      dues.map((due) => this.orders.update(due.orderId, (draft) => decide(draft, due))),
    );
  }

  private async closeAttempts(
    dues: readonly CloseDue[],
  ): Promise<Map<string, PaymentReceived[]> | undefined> {
    try {
      const body = { subjectIds: dues.map(subjectOf) };
      const { received } = await this.services.call(payApi.closeAttempts, { body });
      return groupBy(received, ({ subjectId }) => subjectId);
    } catch (error) {
      // Whatever the fault: a close that is set aside would hold its seats until an operator came.
      this.log.warn('Could not ask about attempts to pay; retrying', error);
      return undefined;
    }
  }
}
