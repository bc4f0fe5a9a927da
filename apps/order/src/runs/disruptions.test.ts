import { noticeRaised } from '#contracts';
import { TestOrder, ticket } from '../state/orders.fixture.js';
import { cancelRun, retimeRun } from './disruptions.js';

describe('a cancelled run', () => {
  it('closes an unpaid order, and tells its buyer once', () => {
    const order = new TestOrder();
    order.apply((draft) => cancelRun(draft, 'T1_10'));
    order.apply((draft) => cancelRun(draft, 'T1_10'));
    expect(order.state.order.status).toBe('cancelled');
    expect(order.sent(noticeRaised)).toMatchObject([{ facts: { kind: 'run-cancelled' } }]);
  });

  it('refunds its own tickets of a journey in full', () => {
    const order = TestOrder.paid([ticket(10_050), ticket(7000, 11)]);
    order.apply((draft) => cancelRun(draft, 'T1_10'));
    expect(order.statuses).toEqual(['refunded', 'paid']);
    expect(order.refunds).toMatchObject([{ amount: 10_050, fee: 0, reason: 'run-cancelled' }]);
  });

  it.each([
    ['onto', 'T1_11', ['paid', 'cancelled']],
    ['away from', 'T1_10', ['refunded', 'cancelled']],
  ])('undoes a pending change %s it', (_, runId, statuses) => {
    const old = ticket(10_000);
    const order = TestOrder.paid([old]);
    order.change(old, ticket(20_000, 11)).hold();
    order.apply((draft) => cancelRun(draft, runId));
    expect(order.statuses).toEqual(statuses);
  });
});

describe('a retimed run', () => {
  const at = (time: string) => `2030-06-10T${time}:00+08:00`;
  const retime = (order: TestOrder, version: number, calls: [string, string][]) => {
    const stops = calls.map(([code, time]) => ({ code, arrivesAt: at(time), departsAt: at(time) }));
    order.apply((draft) => retimeRun(draft, { runId: 'T1_10', orderIds: [], version, stops }));
  };

  it('gives tickets the latest times, whichever event comes last', () => {
    const order = TestOrder.paid([ticket(10_000)]);
    retime(order, 3, [
      ['B', '06:00'],
      ['A', '08:30'],
      ['B', '10:30'],
    ]);
    retime(order, 2, [
      ['A', '08:15'],
      ['B', '10:15'],
    ]);
    const times = { departsAt: at('08:30'), arrivesAt: at('10:30') };
    expect(order.state.order.tickets).toMatchObject([times]);
    expect(order.sent(noticeRaised)).toMatchObject([{ facts: { kind: 'run-retimed', ...times } }]);
  });

  it('tells nobody whose own times stay the same', () => {
    const order = TestOrder.paid([ticket(10_000)]);
    retime(order, 2, [
      ['A', '08:00'],
      ['B', '10:00'],
      ['C', '12:00'],
    ]);
    expect(order.sent(noticeRaised)).toEqual([]);
  });
});
