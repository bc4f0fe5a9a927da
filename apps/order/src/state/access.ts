import { Problem, type Caller } from '#contracts';
import type { OrderState } from './order-state.js';

export function noSuchOrder(): Problem {
  return new Problem('not_found', 'There is no such order');
}

/** Another account's order looks like none at all, except to staff who serve its buyer. */
export function mayManage(state: OrderState, { accountId, role }: Caller): boolean {
  return state.accountId === accountId || role === 'clerk' || role === 'operator';
}

export function checkMayManage(state: OrderState, caller: Caller): void {
  if (!mayManage(state, caller)) throw noSuchOrder();
}
