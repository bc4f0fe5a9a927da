import { randomUUID } from 'node:crypto';
import { payApi } from '#contracts';
import { eventually } from '../../support/eventually.js';
import { type Railhead } from '../../support/railhead.js';
import {
  TICKET,
  ORDER,
  PAY,
  MASKED,
  signUp,
  addPassenger,
  purchaseOf,
  book,
  openCashier,
  buy,
  itemsOf,
  statusesOf,
} from './steps.js';

export function testOrders(railhead: Railhead) {
  it('books the chosen seats at our price, shows the order and cancels it', async () => {
    const user = await signUp(railhead);
    const companion = await addPassenger(user);
    const request = {
      ...purchaseOf(user, 10, [user.ownerId, companion.id]),
      chooseSeats: ['D0', 'F0'],
    };
    const { orderSn, ticketOrderDetails } = await user.post(
      `${TICKET}/ticket/purchase/v2`,
      request,
    );
    const seat = (letter: string, realName: string) => ({
      ...{ seatType: 2, realName, idType: 0, idCard: MASKED, ticketType: 0, amount: 12850 },
      carriageNumber: expect.stringMatching(/^\d\d$/),
      seatNumber: expect.stringMatching(`^\\d\\d${letter}$`),
    });
    expect(ticketOrderDetails).toEqual([seat('D', 'Test Owner'), seat('F', '测试乘客')]);
    const { userId, username } = user.session;
    expect(await user.get(`${ORDER}/query`, { orderSn })).toEqual({
      ...{
        orderSn,
        trainId: expect.any(Number),
        trainNumber: 'G71',
        departure: '北京西',
        arrival: '石家庄',
      },
      ...{
        ridingDate: '2030-06-10',
        orderTime: '2030-06-03',
        departureTime: '07:40',
        arrivalTime: '09:06',
      },
      passengerDetails: ticketOrderDetails.map((details: object) => ({
        ...details,
        id: expect.any(String),
        userId,
        username,
        status: 0,
        statusName: '待支付',
      })),
    });

    await user.refusalOfPost(`${TICKET}/ticket/purchase/v2`, request);
    expect(await user.post(`${TICKET}/ticket/cancel`, { orderSn })).toBeNull();
    expect(await statusesOf(user, orderSn)).toEqual([30, 30]);
    const again = await user.post(`${TICKET}/ticket/purchase`, {
      ...request,
      chooseSeats: ['E0', 'B1'],
    });
    expect(await statusesOf(user, again.orderSn)).toEqual([0, 0]);
  });

  it('gives a standing ticket a seat number that the client can print', async () => {
    const user = await signUp(railhead);
    const { ticketOrderDetails } = await user.post(`${TICKET}/ticket/purchase/v2`, {
      trainId: 'Z281_20300610',
      departure: '北京',
      arrival: '杭州',
      passengers: [{ passengerId: user.ownerId, seatType: 13 }],
    });
    expect(ticketOrderDetails).toMatchObject([{ seatType: 13, seatNumber: '无座' }]);
  });

  it('names what is wrong with a purchase', async () => {
    const user = await signUp(railhead);
    const inClass = (seatType: number) => ({
      passengers: [{ passengerId: user.ownerId, seatType }],
    });
    for (const [fault, message] of [
      [{ arrival: '杭州' }, /does not stop at 杭州/],
      [{ trainId: '1' }, /no run 1/],
      [inClass(9), /no seat type 9/],
      [inClass(6), /soft-sleeper/],
      [{ passengers: [] }, /passengers/],
    ] as const) {
      const refusal = await user.refusalOfPost(`${TICKET}/ticket/purchase/v2`, {
        ...purchaseOf(user, 10),
        ...fault,
      });
      expect(refusal.message).toMatch(message);
    }
  });

  it('takes our price at the cashier that the form opens', async () => {
    const user = await signUp(railhead);
    const orderSn = await book(user, 11);
    const payInfo = () => user.get(`${PAY}/pay/query/order-sn`, { orderSn });
    expect(await payInfo()).toBeNull();
    const cashier = await openCashier(user, orderSn);
    expect(new URL(cashier).origin).toBe(railhead.url);
    expect((await railhead.client().request('GET', cashier)).body).toContain('128.50');
    expect(await payInfo()).toEqual({ orderSn, totalAmount: 12850, status: 0, gmtPayment: null });

    await railhead.client().request('POST', cashier);
    const paid = await payInfo();
    expect(paid).toEqual({
      orderSn,
      totalAmount: 12850,
      status: 20,
      gmtPayment: expect.stringMatching(/^2030-06-02T22:.*\+00:00$/),
    });
    expect(await user.get(`${TICKET}/ticket/pay/query`, { orderSn })).toEqual(paid);
    const { payments } = await user.own().call(payApi.listPayments, { params: { id: orderSn } });
    expect(await user.get(`${PAY}/pay/query/pay-sn`, { paySn: payments[0]!.id })).toEqual(paid);
  });

  it('does not call a cancelled order paid when money comes late, or on an unsigned callback', async () => {
    const user = await signUp(railhead);
    const orderSn = await book(user, 11);
    const cashier = await openCashier(user, orderSn);
    const callback = await railhead.client().request('POST', `${PAY}/callback/alipay`, {
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: `out_trade_no=${orderSn}&trade_no=1&trade_status=TRADE_SUCCESS&buyer_pay_amount=128.5`,
    });
    expect(callback.status).toBeGreaterThanOrEqual(400);
    expect(await statusesOf(user, orderSn)).toEqual([0]);

    await user.post(`${TICKET}/ticket/cancel`, { orderSn });
    await railhead.client().request('POST', cashier);
    expect(await user.get(`${PAY}/pay/query/order-sn`, { orderSn })).toMatchObject({ status: 10 });
  });

  it('refunds ticket by ticket, and fails with a status that the client notices', async () => {
    const user = await signUp(railhead);
    const orderSn = await buy(user, 12, [user.ownerId, (await addPassenger(user)).id]);
    const [first, second] = (await itemsOf(user, orderSn)).map(({ id }: any) => id);
    const refund = (...ids: string[]) => ({ orderSn, type: 0, subOrderRecordIdReqList: ids });
    const statusOf = async (body: object) =>
      (await user.send('POST', `${TICKET}/ticket/refund`, body)).status;

    expect(await user.post(`${TICKET}/ticket/refund`, refund(first))).toBeNull();
    expect(await itemsOf(user, orderSn)).toMatchObject([
      { id: second, status: 10 },
      { id: first, status: 40 },
    ]);
    expect(await user.get(`${PAY}/pay/query/order-sn`, { orderSn })).toMatchObject({ status: 10 });
    expect(await statusOf(refund(first))).toBe(409);
    expect(await statusOf(refund(second, randomUUID()))).toBe(422);
    expect(await statusOf(refund())).toBe(400);
    await user.post(`${TICKET}/ticket/refund`, refund(first, second));
    expect(await statusesOf(user, orderSn)).toEqual([40, 40]);
    expect(await statusOf({ orderSn, type: 1 })).toBe(409);
  });

  it('pages orders by status, and own tickets', async () => {
    const user = await signUp(railhead);
    const refunded = await buy(user, 13);
    await user.post(`${TICKET}/ticket/refund`, { orderSn: refunded, type: 1 });
    const paid = await buy(user, 14);
    const unpaid = await book(user, 15);
    const page = async (query: object) => {
      const { records, ...counts } = await user.get(`${ORDER}/page`, { userId: '1', ...query });
      return { ...counts, orders: records.map(({ orderSn }: any) => orderSn) };
    };
    expect(await page({ statusType: 0 })).toEqual({
      current: 1,
      size: 10,
      total: 1,
      orders: [unpaid],
    });
    expect(await page({ statusType: 1, size: 1 })).toEqual({
      current: 1,
      size: 1,
      total: 2,
      orders: [paid],
    });
    expect(await page({ statusType: 1, size: 1, current: 2 })).toMatchObject({
      total: 2,
      orders: [refunded],
    });
    expect(await page({ statusType: 2 })).toMatchObject({ total: 0, orders: [] });

    const tickets = await eventually(async () => {
      const found = await user.get(`${ORDER}/self/page`, { current: 2, size: 1 });
      expect(found.total).toBe(2);
      return found;
    });
    expect(tickets).toEqual({
      ...{ current: 2, size: 1, total: 2 },
      records: [
        {
          ...{
            trainNumber: 'G71',
            departure: '北京西',
            arrival: '石家庄',
            ridingDate: '2030-06-13',
          },
          ...{ departureTime: '07:40', arrivalTime: '09:06', realName: 'Test Owner' },
          ...{
            seatType: 2,
            carriageNumber: expect.any(String),
            seatNumber: expect.any(String),
            ticketType: 0,
            amount: 12850,
          },
        },
      ],
    });
  });
}
