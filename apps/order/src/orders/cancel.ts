import { Problem, type Caller, type Order } from '#contracts';
import { checkMayManage } from '../state/access.js';
import type { Draft } from '../state/draft.js';

export function cancel(draft: Draft, caller: Caller): Order {
  checkMayManage(draft.state, caller);
  const { status } = draft.order;
  if (status === 'unpaid') draft.conclude('cancelled');
  else if (status !== 'cancelled') throw new Problem('order_not_unpaid', `The order is ${status}`);
  return draft.order;
}
