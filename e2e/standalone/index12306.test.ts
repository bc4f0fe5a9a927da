import { HOUR, MINUTE, payApi } from '#contracts';
import { signInAs } from '../support/accounts.js';
import { eventually } from '../support/eventually.js';
import { useRailhead } from '../support/railhead.js';
import {
  USER,
  TICKET,
  ORDER,
  PAY,
  signUp,
  addPassenger,
  purchaseOf,
  book,
  buy,
  statusesOf,
  search,
} from './index12306/steps.js';
import { testAccounts } from './index12306/accounts.js';
import { testEveryRoute } from './index12306/every-route.js';
import { testTimetable } from './index12306/timetable.js';
import { testOrders } from './index12306/orders.js';

const railhead = useRailhead({
  operator: (file) => {
    const rateLimits = { accountPerSecond: 1000, addressPerSecond: 1000, failedLogins: 1000 };
    file.rules = { ...file.rules, rateLimits };
  },
});

describe('accounts', () => testAccounts(railhead));
describe('the timetable', () => testTimetable(railhead));
describe('orders', () => testOrders(railhead));

describe('every route', () => testEveryRoute(railhead));

describe('what is closed', () => {
  it("keeps an account's orders, payments and passengers from another", async () => {
    const [user, other] = [await signUp(railhead), await signUp(railhead)];
    const { id } = await addPassenger(user);
    const paid = await buy(user, 15);
    const orderSn = await book(user, 16);
    const { payments } = await user.own().call(payApi.listPayments, { params: { id: paid } });
    for (const path of [
      `${ORDER}/query`,
      `${PAY}/pay/query/order-sn`,
      `${TICKET}/ticket/pay/query`,
    ]) {
      await other.refusalOfGet(path, { orderSn: paid });
    }
    await other.refusalOfGet(`${PAY}/pay/query/pay-sn`, { paySn: payments[0]!.id });
    await other.refusalOfPost(`${TICKET}/ticket/cancel`, { orderSn });
    await other.refusalOfPost(`${PAY}/pay/create`, { orderSn });
    await other.refusalOfPost(`${TICKET}/ticket/purchase/v2`, purchaseOf(user, 17));
    await other.refusalOfPost(`${USER}/passenger/update`, { id, phone: '13700001234' });
    await other.refusalOfPost(`${USER}/passenger/remove`, { id });
    expect(
      (await other.send('POST', `${TICKET}/ticket/refund`, { orderSn: paid, type: 1 })).status,
    ).toBe(404);
    expect(
      await other.get(`${ORDER}/page`, { userId: user.session.userId, statusType: 1 }),
    ).toMatchObject({ total: 0 });
    expect([await statusesOf(user, paid), await statusesOf(user, orderSn)]).toEqual([[10], [0]]);
  });

  it("serves none of index12306's unsafe endpoints, even to an operator", async () => {
    const operator = await signInAs(railhead, 'operator');
    const jobs = [
      'region-train-station',
      'train-station',
      'train-station-detail',
      'train-station-remaining-ticket',
    ];
    const paths = [
      `${USER}/actual/query`,
      `${USER}/inner/passenger/actual/query/ids`,
      ...['create', 'close', 'cancel'].map((action) => `${ORDER}/${action}`),
      '/api/order-service/order/item/ticket/query',
      `${PAY}/common/refund`,
      `${PAY}/refund`,
      `${TICKET}/temp/seat/reset`,
      ...jobs.map((job) => `${TICKET}/${job}/job/cache-init/execute`),
    ];
    for (const path of paths) {
      for (const method of ['GET', 'POST']) {
        expect([path, (await operator.request(method, path)).status]).toEqual([path, 404]);
      }
    }
  });
});

it('moves a travelled order to the history, and sends a day-old token back to log in', async () => {
  const user = await signUp(railhead);
  const orderSn = await buy(user, 3);
  railhead.clock.advance(23 * HOUR);
  await eventually(async () => {
    expect(await user.get(`${ORDER}/page`, { statusType: 2 })).toMatchObject({
      records: [{ orderSn, passengerDetails: [{ status: 20 }] }],
    });
  });

  railhead.clock.advance(HOUR + MINUTE);
  await eventually(async () => {
    expect(await user.send('GET', `${ORDER}/page`)).toMatchObject({ status: 401, body: undefined });
  });
  expect((await user.get(`${TICKET}/ticket/query`, search('2030-06-04'))).trainList).not.toEqual(
    [],
  );
});
