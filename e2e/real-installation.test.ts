import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { payApi, sandboxApi, staffApi, userApi, type Payment } from '#contracts';
import { signIn, signUp } from './support/accounts.js';
import { SandboxSide } from './support/providers/sandbox.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead({ demo: false, operator: (file) => delete file.paymentProviders });

it('has no account until the first operator is added', async () => {
  const { all } = await railhead.command('staff', 'add', 'first', '--role', 'operator');
  const operator = await signIn(railhead, 'first', /Password: (\S+)/.exec(all)![1]);
  const { staff } = await operator.call(staffApi.listStaff);
  expect(staff.map(({ username }) => username)).toEqual(['first']);
});

it('seeds no buyers', async () => {
  const body = { count: 1, passengersEach: 1 };
  await expect(railhead.internal(userApi.seedBuyers, { body })).rejects.toThrow('forbidden');
});

/** How each way into the sandbox answers, for a payment that does not exist. */
async function answers() {
  const buyer = await signUp(railhead);
  const id = randomUUID();
  const { body } = new SandboxSide(railhead).notification({ id, amount: 1 } as Payment);
  const notification = { params: { provider: 'sandbox' as const }, bytes: Buffer.from(body) };
  const page = await buyer.send(sandboxApi.payInSandbox, { params: { token: id } });
  return [
    await buyer.outcome(payApi.payOrder, { params: { id }, body: { provider: 'sandbox' } }),
    await buyer.outcome(payApi.receiveNotification, notification),
    /<p>(.*)<\/p>/.exec(page.body)![1],
  ];
}

it('keeps the sandbox off until the operator names it', async () => {
  expect(await answers()).toEqual(['provider_not_offered', 'not_found', 'The sandbox is off']);

  const file = join(railhead.scratch, 'operator.yaml');
  await railhead.crashAndRestart(() =>
    writeFileSync(file, `${readFileSync(file, 'utf8')}paymentProviders: [sandbox]\n`),
  );
  expect(await answers()).toEqual([
    'not_found',
    'notification_refused',
    'There is no such payment.',
  ]);
});
