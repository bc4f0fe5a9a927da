import { g71, newBuyers } from '../support/buyers.js';
import { runSql } from '../support/database.js';
import { buy, cancelOrder } from '../support/orders.js';
import { useRailhead } from '../support/railhead.js';

const railhead = useRailhead({ auditAtEnd: false });

test('the audit passes, then names each planted fault', async () => {
  const buyers = await newBuyers(railhead, 6);
  const [lost, seatless, unpaidFor, undead, unbooked] = await Promise.all([
    buyers[0]!.book(),
    buy(buyers[1]!),
    buy(buyers[2]!),
    buyers[3]!.book(),
    buyers[4]!.book(),
  ]);
  await cancelOrder(buyers[5]!, await buyers[5]!.book({ runId: g71(11) }));
  expect(await railhead.command('audit')).toMatchObject({
    exitCode: 0,
    stdout: 'Orders checked: 6. Breaches: 0.',
  });

  await runSql(
    railhead,
    'order',
    `
    ALTER TABLE orders DISABLE TRIGGER USER;
    DELETE FROM orders WHERE id = '${lost.id}';
    UPDATE orders SET status = 'cancelled', state = replace(state::text, '"unpaid"', '"cancelled"')::json
      WHERE id = '${undead.id}'`,
  );
  await runSql(
    railhead,
    'ticket',
    `
    DELETE FROM holds WHERE owner_id = '${seatless.id}';
    DELETE FROM claims WHERE order_id = '${seatless.id}';
    DELETE FROM bookings WHERE id = '${unbooked.id}';
    UPDATE pools SET bitmap = set_bit(bitmap, 0, 1), version = version + 1 WHERE run_id = '${g71(11)}'`,
  );
  await runSql(
    railhead,
    'pay',
    `UPDATE payments SET amount = amount + 1 WHERE order_id = '${unpaidFor.id}'`,
  );

  const { exitCode, stdout } = await railhead.command('audit');
  expect(exitCode).toBe(1);
  expect(stdout).toContain(`${g71(11)}, class second: the bitmap differs from the holds`);
  expect(stdout).toContain(
    `Order ${lost.id}: it was booked, but the order service does not have it`,
  );
  expect(stdout).toContain(`Order ${seatless.id}: ticket ${seatless.tickets[0]!.id} has no seat`);
  expect(stdout).toContain(
    `Order ${unpaidFor.id}: 93651 of its money was kept, but 93650 was earned`,
  );
  expect(stdout).toContain(`Order ${undead.id}: a seat is still held`);
  expect(stdout).toContain(`Order ${unbooked.id}: the ticket service has no booking for it`);
});
