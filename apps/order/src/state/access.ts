import { Problem, type Caller } from '#contracts';
import type { OrderState } from './order-state.js';

export function noSuchOrder(): Problem {
  return new Problem('not_found', 'There is no such order');
}

/** Another account's order looks like none at all, except to staff who serve its buyer. */
export function checkMayManage(state: OrderState, { accountId, role }: Caller): void {
  if (state.accountId !== accountId && role !== 'clerk' && role !== 'operator') throw noSuchOrder();
}
