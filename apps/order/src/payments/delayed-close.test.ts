import { closeDue, Problem } from '#contracts';
import { Log } from '#platform';
import type { Decision } from '../state/draft.js';
import { TestOrder } from '../state/orders.fixture.js';
import { DelayedClose } from './delayed-close.js';

it.each(['unavailable', 'internal_error'] as const)(
  'asks again later when the pay service answers %s',
  async (code) => {
    const order = new TestOrder();
    order.state.attempted = true;
    const orders = { update: async (_: string, decide: Decision<unknown>) => order.apply(decide) };
    const services = { call: () => Promise.reject(new Problem(code)) };
    const due = { orderId: order.state.order.id };
    await new DelayedClose(orders as never, services as never, new Log('test', 'silent')).close([
      due,
    ]);
    expect(order.statuses).toEqual(['unpaid']);
    expect(order.sent(closeDue)).toEqual([due]);
  },
);
