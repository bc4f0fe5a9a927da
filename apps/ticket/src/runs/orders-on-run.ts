import { holdsOnRun } from '../stock/holds.js';
import type { Draft } from '../writer/draft.js';

const ORDERS_IN_A_PART = 200;

/**
 * The orders with seats on a run, in parts that each fit an event. The command must have asked for
 * `holdsOnRun`. A batch decides its sales last, so none of them can be missing here.
 */
export function ordersOnRun(draft: Draft, runId: string): string[][] {
  const holds = draft.facts.found(holdsOnRun, runId).filter(({ ticketId }) => ticketId !== null);
  const orderIds = [...new Set(holds.map(({ ownerId }) => ownerId))];
  const parts: string[][] = [];
  // One part even when there are no orders, since other consumers want to hear of the run.
  do parts.push(orderIds.splice(0, ORDERS_IN_A_PART));
  while (orderIds.length > 0);
  return parts;
}
