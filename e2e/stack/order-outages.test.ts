import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR, MINUTE, orderApi, runApi, ticketChangeApi, type ServiceName } from '#contracts';
import type { RunningProcess } from '#stack';
import { signInAs } from '../support/accounts.js';
import { g71, newBuyer, newBuyers } from '../support/buyers.js';
import { buy, cancelOrder, change, readOrder, refund, sameSeatAs } from '../support/orders.js';
import { changeOf, ticketStatuses, untilReturned, untilStatus } from '../support/orders.js';
import { startPayment } from '../support/payments.js';
import { useRailhead } from '../support/railhead.js';

const railhead = useRailhead({ ownKafka: true });

const serviceNamed = (name: ServiceName) =>
  railhead.stack!.processes.find(({ service }) => service === name)!.process;

async function without<Result>(server: RunningProcess, work: () => Promise<Result>) {
  await server.kill();
  try {
    return await work();
  } finally {
    await server.restart();
  }
}

it('closes other orders while the pay service is down, and waits to ask about an attempt', async () => {
  const [idle, paying] = await newBuyers(railhead, 2);
  const attempted = await paying!.book();
  await startPayment(paying!, attempted.id);
  const left = await readOrder(idle!, await idle!.book());
  await without(serviceNamed('pay'), async () => {
    railhead.clock.advance(11 * MINUTE);
    await untilStatus(idle!, left, 'expired');
    expect((await readOrder(paying!, attempted)).status).toBe('unpaid');
  });
  await untilStatus(paying!, attempted, 'expired');
});

it('shows buyers their own writes while Kafka is down', async () => {
  const [buyer, next] = await newBuyers(railhead, 2);
  const { order, amount } = await without(railhead.stack!.servers.kafka, async () => {
    const first = await buyer!.book();
    expect((await buyer!.call(orderApi.listOrders)).orders).toEqual([first]);
    await cancelOrder(buyer!, first);
    const sameSeat = { preferences: sameSeatAs(first.tickets[0]!) };
    const order = await buy(buyer!, sameSeat);
    expect(order.status).toBe('paid');
    const { tickets } = await change(buyer!, order, { runId: g71(9) });
    expect(await next!.tryBook(sameSeat)).toBe('accepted');
    return { order, ...(await refund(buyer!, order, tickets)) };
  });
  await untilReturned(buyer!, order, amount);
});

it('gives back the fee of a refund made while Kafka held up the news of a cancellation', async () => {
  const [buyer, operator] = [await newBuyer(railhead), await signInAs(railhead, 'operator')];
  const order = await buy(buyer, { runId: g71(5) });
  await without(railhead.stack!.servers.kafka, async () => {
    await operator.call(runApi.cancelRun, { params: { runId: g71(5) } });
    expect((await refund(buyer, order)).fee).toBeGreaterThan(0);
  });
  await untilReturned(buyer, order, order.total);
});

it('lists and cancels the orders that it has while the ticket service is down', async () => {
  const buyer = await newBuyer(railhead);
  const order = await readOrder(buyer, await buyer.book());
  await without(serviceNamed('ticket'), async () => {
    expect((await buyer.call(orderApi.listOrders)).orders).toEqual([order]);
    expect((await cancelOrder(buyer, order)).status).toBe('cancelled');
  });
});

it('says why a change failed when its fee rose while the ticket service was stalled', async () => {
  const buyer = await newBuyer(railhead);
  // G71 leaves at 07:40, and a change to a later day is free until 48 hours before.
  const order = await buy(buyer, { runId: g71(6) });
  railhead.clock.set(Date.parse(order.tickets[0]!.departsAt) - 48 * HOUR - 2 * MINUTE);
  const clerk = await signInAs(railhead, 'clerk');
  const { params, body } = changeOf(order, { runId: g71(7) });
  const upTo = (maxFee: number) =>
    clerk.send(ticketChangeApi.changeTickets, {
      params,
      body: { ...body, maxFee },
      idempotencyKey: 'one-key',
    });

  process.kill(serviceNamed('ticket').pid, 'SIGSTOP');
  const answer = upTo(0);
  await sleep(1500);
  railhead.clock.advance(3 * MINUTE);
  process.kill(serviceNamed('ticket').pid, 'SIGCONT');
  expect((await answer).body).toMatchObject({ code: 'fee_too_high' });
  expect(await ticketStatuses(clerk, order)).toEqual(['paid', 'cancelled']);
  expect((await upTo(order.total)).body).toMatchObject({ status: 'unpaid' });
});

it('answers a cancellation while the ticket service is silent', async () => {
  const buyer = await newBuyer(railhead);
  const order = await readOrder(buyer, await buyer.book());
  const { pid } = serviceNamed('ticket');
  process.kill(pid, 'SIGSTOP');
  const cancelled = await cancelOrder(buyer, order).finally(() => process.kill(pid, 'SIGCONT'));
  expect(cancelled.status).toBe('cancelled');
});
