import { randomUUID } from 'node:crypto';
import Papa from 'papaparse';
import { DAY, ledgerApi, MINUTE, payApi, sandboxApi } from '#contracts';
import { sumOf, ticketChangeApi, waitlistApi, type Order } from '#contracts';
import { addPassenger, signInAs } from './support/accounts.js';
import { g71, newBuyer, type Buyer } from './support/buyers.js';
import { eventually } from './support/eventually.js';
import { readOrder, refund } from './support/orders.js';
import { moneyOf, pay, pressPay, startPayment } from './support/payments.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead();
const cash = { provider: 'cash' } as const;

async function booked(party = 1) {
  const buyer = await newBuyer(railhead, party);
  return { buyer, order: await buyer.book({ party }) };
}

async function statusOf(buyer: Buyer, order: Order) {
  return (await readOrder(buyer, order)).status;
}

function tryPaying(buyer: Buyer, id: string, provider: any) {
  return buyer.outcome(payApi.payOrder, { params: { id }, body: { provider } });
}

function refundTicket(caller: Buyer, order: Order, index = 0) {
  return refund(caller, order, [order.tickets[index]!]);
}

function refundsBecome(buyer: Buyer, { id }: { id: string }, refunds: object[]) {
  return eventually(async () => {
    const money = await moneyOf(buyer, id);
    expect(money.refunds).toMatchObject(refunds);
    return money.refunds;
  });
}

async function tillOf(staff: Buyer) {
  const { tills } = await staff.call(ledgerApi.listTills, { query: {} });
  return sumOf(tills, ({ total }) => total);
}

describe('paying in the sandbox', () => {
  it('shows a cashier page, and issues the ticket before it answers', async () => {
    const { buyer, order } = await booked();
    const payment = await startPayment(buyer, order.id);
    expect(payment).toMatchObject({ status: 'pending', amount: order.total, currency: 'CNY' });
    expect(payment.checkoutUrl).toContain(`${railhead.url}/`);
    expect(payment.checkoutUrl).not.toContain(payment.id);

    const page = await railhead.client().request('GET', payment.checkoutUrl!);
    expect(page.headers['content-type']).toBe('text/html; charset=utf-8');
    expect(page.body).toMatch(/Sandbox[^]*G71 北京西–深圳北[^]*<form method="post">/);
    expect(await statusOf(buyer, order)).toBe('unpaid');

    expect((await pressPay(railhead.client(), payment)).body).toContain('<h1>Paid</h1>');
    expect(await statusOf(buyer, order)).toBe('paid');
    expect(await moneyOf(buyer, order.id)).toMatchObject({
      payments: [{ id: payment.id, status: 'received', paidAt: expect.stringMatching(/\+08:00$/) }],
      refunds: [],
    });
    expect(await tryPaying(buyer, order.id, 'sandbox')).toBe('order_not_unpaid');
  });

  it('lets another attempt follow a declined one', async () => {
    const { buyer, order } = await booked();
    const declined = await startPayment(buyer, order.id);
    await buyer.request('POST', `${declined.checkoutUrl}/decline`);
    expect(await pressPay(buyer, declined)).toMatchObject({
      status: 409,
      body: expect.stringContaining('Nothing was charged'),
    });
    await pay(buyer, order.id);
    const { payments } = await moneyOf(buyer, order.id);
    expect(payments.map(({ status }) => status)).toEqual(['closed', 'received']);
  });

  it('keeps an account to its own payments', async () => {
    const { buyer, order } = await booked();
    expect(await moneyOf(buyer, order.id)).toEqual({ payments: [], refunds: [] });
    const { id } = await startPayment(buyer, order.id);
    const stranger = await newBuyer(railhead);
    expect(await tryPaying(stranger, order.id, 'sandbox')).toBe('not_found');
    expect(await stranger.outcome(payApi.getPayment, { params: { id } })).toBe('not_found');
    await expect(moneyOf(stranger, order.id)).rejects.toThrow('not_found');
    for (const token of [id, 'guess']) {
      const answer = await stranger.send(sandboxApi.payInSandbox, { params: { token } });
      expect(answer.status).toBe(404);
    }
  });

  it('names what is wrong with a request to pay', async () => {
    const { buyer, order } = await booked();
    expect(await tryPaying(buyer, order.id, 'cash')).toBe('forbidden');
    expect(await tryPaying(buyer, order.id, 'stripe')).toBe('provider_not_offered');
    expect(await tryPaying(buyer, order.id, 'barter')).toBe('invalid_request');
    expect(await tryPaying(buyer, randomUUID(), 'sandbox')).toBe('not_found');
    expect(await tryPaying(buyer, order.id, ' Sandbox')).toBe('accepted');
  });

  it('bounds the open attempts at one order', async () => {
    const { buyer, order } = await booked();
    await eventually(async () =>
      expect(await tryPaying(buyer, order.id, 'sandbox')).toBe('too_many_payment_attempts'),
    );
    expect((await moneyOf(buyer, order.id)).payments).toHaveLength(30);
  });

  it('returns the payment less fees when tickets are refunded one at a time', async () => {
    const { buyer, order } = await booked(2);
    const { id: paymentId } = await pay(buyer, order.id);
    const refunds = [await refundTicket(buyer, order, 0), await refundTicket(buyer, order, 1)];
    const paid = refunds.map(({ amount, fee }) => ({ paymentId, amount, fee, status: 'paid' }));
    await refundsBecome(buyer, order, paid);
    const charges = await railhead.internal(sandboxApi.listSandboxCharges, { query: {} });
    expect(charges.find((charge) => charge.paymentId === paymentId)!.refunded).toBe(
      order.total - sumOf(refunds, ({ fee }) => fee),
    );
  });
});

it('takes a prepayment for the waitlist, and returns it on withdrawal', async () => {
  const trip = { runId: g71(12), from: 'BXP', to: 'IOQ', seatClass: 'business' };
  for (const party of [9, 9, 4]) await (await newBuyer(railhead, party)).book({ ...trip, party });
  const buyer = await newBuyer(railhead);
  const body = { passengerIds: buyer.passengerIds, choices: [trip] };
  const { id, prepayment } = await buyer.call(waitlistApi.joinWaitlist, { body });
  const params = { id };
  expect(await moneyOf(buyer, id)).toEqual({ payments: [], refunds: [] });
  await pay(buyer, id, 'waitlist');
  expect((await buyer.call(waitlistApi.getWaitlistRequest, { params })).status).toBe('waiting');
  await buyer.call(waitlistApi.withdrawWaitlistRequest, { params });
  await refundsBecome(buyer, params, [{ amount: prepayment, status: 'paid' }]);
});

describe('cash', () => {
  async function walkUp(role: 'clerk' | 'agent') {
    const staff = await signInAs(railhead, role);
    await addPassenger(staff);
    return { staff, order: await staff.book(), before: await tillOf(staff) };
  }

  it.each(['clerk', 'agent'] as const)("goes into the %s's till at once", async (role) => {
    const { staff, order, before } = await walkUp(role);
    const payment = await startPayment(staff, order.id, cash);
    expect(payment).toMatchObject({ status: 'received', checkoutUrl: null });
    expect(await statusOf(staff, order)).toBe('paid');
    expect(await tillOf(staff)).toBe(before + order.total);
  });

  it("is taken by a clerk, and by no agent, for another account's order", async () => {
    const { buyer, order } = await booked();
    const [clerk, agent] = [await signInAs(railhead, 'clerk'), await signInAs(railhead, 'agent')];
    const before = await tillOf(clerk);
    expect(await tryPaying(agent, order.id, 'cash')).toBe('not_found');
    expect(await tryPaying(clerk, order.id, 'sandbox')).toBe('not_found');
    expect(await tryPaying(clerk, order.id, 'cash')).toBe('accepted');
    expect(await statusOf(buyer, order)).toBe('paid');
    expect(await tillOf(clerk)).toBe(before + order.total);
    expect((await moneyOf(buyer, order.id)).payments).toMatchObject([cash]);
  });

  it('counts once when it is recorded twice at once', async () => {
    const { staff, order, before } = await walkUp('clerk');
    await Promise.all([tryPaying(staff, order.id, 'cash'), tryPaying(staff, order.id, 'cash')]);
    await eventually(async () => expect(await tillOf(staff)).toBe(before + order.total));
  });

  it('is paid out by a clerk for a ticket bought online', async () => {
    const { buyer, order } = await booked();
    await pay(buyer, order.id);
    const clerk = await signInAs(railhead, 'clerk');
    const before = await tillOf(clerk);
    const { amount } = await refundTicket(clerk, order);
    await refundsBecome(buyer, order, [{ amount, provider: 'cash', status: 'paid' }]);
    expect(await tillOf(clerk)).toBe(before - amount);
  });

  it('waits to be collected when no clerk made the refund, and is handed over once', async () => {
    const { staff: agent, order, before } = await walkUp('agent');
    await startPayment(agent, order.id, cash);
    const { amount } = await refundTicket(agent, order);
    const [refund] = await refundsBecome(agent, order, [{ provider: 'cash', status: 'pending' }]);
    const params = { id: refund!.id };
    const operator = await signInAs(railhead, 'operator');
    expect(await operator.outcome(payApi.retryRefund, { params })).toBe('refund_not_pending');
    const outcomes = await Promise.all(
      [agent, agent].map((each) => each.outcome(payApi.payOutRefund, { params })),
    );
    expect(outcomes.sort()).toEqual(['accepted', 'refund_not_pending']);
    expect(await tillOf(agent)).toBe(before + order.total - amount);
  });

  it("is taken by a clerk for a change to someone else's order", async () => {
    const { buyer, order } = await booked();
    await pay(buyer, order.id);
    const clerk = await signInAs(railhead, 'clerk');
    const before = await tillOf(clerk);
    const tickets = [{ ticketId: order.tickets[0]!.id, seatClass: 'first' }];
    const { id, toPay } = await clerk.call(ticketChangeApi.changeTickets, {
      params: { id: order.id },
      body: { runId: g71(11), from: 'BXP', to: 'IOQ', tickets },
    });
    await startPayment(clerk, id, { ...cash, purpose: 'change' });
    const change = await buyer.call(ticketChangeApi.getChange, { params: { id } });
    expect(change.status).toBe('completed');
    expect(await tillOf(clerk)).toBe(before + toPay);
  });

  it('shows each clerk their own till, and the operator all', async () => {
    const tillsFor = async (role: 'clerk' | 'operator') =>
      (await (await signInAs(railhead, role)).call(ledgerApi.listTills, { query: {} })).tills;
    expect(await tillsFor('clerk')).toHaveLength(1);
    expect(await tillsFor('operator')).toHaveLength(2);
    expect(await (await newBuyer(railhead)).outcome(ledgerApi.listTills)).toBe('forbidden');
  });
});

describe('the ledger', () => {
  const query = { from: '2030-06-04', to: '2030-06-04' };

  it("totals and exports a day in the operator's zone", async () => {
    railhead.clock.set(Date.parse('2030-06-03T00:00+08:00') + DAY + MINUTE);
    const { buyer, order } = await booked();
    await pay(buyer, order.id);
    const { amount, fee } = await refundTicket(buyer, order);
    await refundsBecome(buyer, order, [{ status: 'paid' }]);

    const operator = await signInAs(railhead, 'operator');
    const totals = { sales: order.total, refunds: amount, fees: fee, net: fee };
    expect(await operator.call(ledgerApi.getDailyTotals, { query })).toEqual({
      days: [{ date: query.from, currency: 'CNY', ...totals }],
      parts: 1,
    });
    const csv = await operator.call(ledgerApi.exportLedger, { query });
    const options = { header: true, dynamicTyping: true, skipEmptyLines: true };
    const balances: Record<string, number> = {};
    for (const { account, debit, credit } of Papa.parse<any>(csv, options).data) {
      balances[account] = (balances[account] ?? 0) + Math.round((debit - credit) * 100);
    }
    expect(balances).toEqual({
      'provider:sandbox': fee,
      sales: fee - order.total,
      fees: -fee,
      refunds: amount,
      'refunds-due': 0,
    });
  });

  it.each([
    ['2030-06-03', '`to` is before `from`'],
    ['2032-06-04', 'At most 366 days'],
    ['2030-02-30', 'to: '],
  ])('refuses days that end on %s', async (to, cause) => {
    const operator = await signInAs(railhead, 'operator');
    const { body } = await operator.send(ledgerApi.exportLedger, { query: { ...query, to } });
    expect(body.detail).toContain(cause);
  });
});
