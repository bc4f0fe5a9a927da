import { noticeRaised, sumOf } from '#contracts';
import { NOW, TestOrder, ticket } from '../state/orders.fixture.js';
import { retimeRun } from './retiming.js';

describe('a cancelled run', () => {
  it('closes an unpaid order, and tells its buyer once', () => {
    const order = new TestOrder();
    order.cancelRun('T1_10');
    order.cancelRun('T1_10');
    expect(order.state.order.status).toBe('cancelled');
    expect(order.sent(noticeRaised)).toMatchObject([{ facts: { kind: 'run-cancelled' } }]);
  });

  it('refunds its own tickets of a journey in full', () => {
    const order = TestOrder.paid([ticket(10_050), ticket(7000, 11)]);
    order.cancelRun('T1_10');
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
    order.cancelRun(runId);
    expect(order.statuses).toEqual(statuses);
  });

  describe('and fees', () => {
    const totals = ({ refunds }: TestOrder) => ({
      returned: sumOf(refunds, ({ amount }) => amount),
      fees: sumOf(refunds, ({ fee }) => fee),
    });

    /** From the 10th to a ticket of the 11th that costs 6,000, for a fee of 1,700. */
    function changed() {
      const [old, replacement] = [ticket(10_000), ticket(6000, 11)];
      const order = TestOrder.paid([old]);
      order.change(old, replacement).hold();
      expect(totals(order)).toEqual({ returned: 2300, fees: 1700 });
      return { order, replacement };
    }

    it.each([
      ['gives back the fee of a refund made before the news came', NOW, 0],
      ['keeps the fee of a refund made before the cancellation', NOW + 1, 2000],
    ])('%s', (_, cancelledAt, fees) => {
      const sold = ticket(10_000);
      const order = TestOrder.paid([sold]);
      order.refund(sold);
      order.cancelRun('T1_10', cancelledAt);
      order.cancelRun('T1_10', cancelledAt);
      expect(totals(order)).toEqual({ returned: 10_000 - fees, fees });
    });

    it.each([
      ['gives back the fee of a change onto it', 'T1_11', NOW + 1, 10_000, 0],
      ['gives back the fee of a change away before the news came', 'T1_10', NOW, 4000, 0],
      ['keeps the fee of an earlier change away', 'T1_10', NOW + 1, 2300, 1700],
    ])('%s', (_, runId, cancelledAt, returned, fees) => {
      const { order } = changed();
      order.cancelRun(runId, cancelledAt);
      expect(totals(order)).toEqual({ returned, fees });
    });

    it('gives back both fees of a ticket changed onto it and refunded before the news', () => {
      const { order, replacement } = changed();
      order.refund(replacement);
      order.cancelRun('T1_11');
      expect(totals(order)).toEqual({ returned: 10_000, fees: 0 });
    });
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

  it('keeps a ticket at its own call where the train calls twice', () => {
    const order = TestOrder.paid([ticket(10_000)]);
    retime(order, 2, [
      ['B', '09:00'],
      ['A', '10:00'],
      ['B', '12:00'],
    ]);
    const times = { departsAt: at('10:00'), arrivesAt: at('12:00') };
    expect(order.state.order.tickets).toMatchObject([times]);
  });

  it('reaches the new seats of a change that it overtakes', () => {
    const old = ticket(10_000, 11);
    const order = TestOrder.paid([old]);
    const change = order.change(old, ticket(10_000));
    retime(order, 2, [
      ['A', '08:15'],
      ['B', '10:15'],
    ]);
    change.hold();
    const times = { departsAt: at('08:15'), arrivesAt: at('10:15') };
    expect(order.state.order.tickets).toMatchObject([{ departsAt: old.departsAt }, times]);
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
