import { Problem, type Rules, type Ticket } from '#contracts';
import { lacksAdult } from '#fares';
import { isPaidFor, pendingChangeOf, type OrderState } from '../state/order-state.js';

/** Refuses to take these tickets off their runs if only the order's children would stay on one. */
export function checkChildrenLeft(state: OrderState, rules: Rules, leaving: Ticket[]): void {
  for (const { runId, passenger } of leaving) {
    if (passenger.category === 'child') continue;
    const others = state.order.tickets.filter(
      (each) => each.runId === runId && !leaving.includes(each),
    );
    // A pending change may be given up or completed, so both outcomes must do.
    const ifGivenUp = others.filter(isPaidFor);
    const ifCompleted = [
      ...ifGivenUp.filter((each) => !pendingChangeOf(state, each)),
      ...others.filter(({ status }) => status === 'unpaid'),
    ];
    for (const party of [ifGivenUp, ifCompleted]) {
      const categories = party.map((each) => each.passenger.category);
      if (party.length > 0 && lacksAdult(rules, categories)) {
        throw new Problem(
          'invalid_party',
          "A child would travel alone. Include the child's ticket",
        );
      }
    }
  }
}
