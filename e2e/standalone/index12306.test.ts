import { randomUUID } from 'node:crypto';
import { HOUR, MINUTE, payApi } from '#contracts';
import { PASSWORD, registration, residentId, signInAs } from '../support/accounts.js';
import { g71 } from '../support/buyers.js';
import { eventually } from '../support/eventually.js';
import { Index12306Client, submissionOf } from '../support/index12306.js';
import { useRailhead } from '../support/railhead.js';

const railhead = useRailhead({
  operator: (file) => {
    file.rules = { ...file.rules, rateLimits: { accountPerSecond: 1000 } };
  },
});

const USER = '/api/user-service';
const TICKET = '/api/ticket-service';
const ORDER = '/api/order-service/order/ticket';
const PAY = '/api/pay-service';
const MASKED = expect.stringMatching(/^19\*{14}\d[\dX]$/);

const visitor = () => new Index12306Client(railhead.client());

function registerForm() {
  const { username, password, realName, document, phone, email } = registration();
  return { username, password, realName, idType: 0, idCard: document.number, phone, mail: email };
}

async function signUp(extras = {}) {
  const client = visitor();
  const form = { ...registerForm(), ...extras };
  await client.post(`${USER}/register`, form);
  const login = { usernameOrMailOrPhone: form.username, password: PASSWORD, code: '' };
  const session = await client.post(`${USER}/v1/login`, login);
  client.authorization = session.accessToken;
  const [owner] = await client.get(`${USER}/passenger/query`);
  return Object.assign(client, { form, session, ownerId: owner.id as string });
}
type User = Awaited<ReturnType<typeof signUp>>;

async function addPassenger(user: User, extras = {}) {
  const { number: idCard } = residentId();
  const form = { realName: '测试乘客', idType: 0, idCard, discountType: 0, phone: '13800005678' };
  expect(await user.post(`${USER}/passenger/save`, { ...form, ...extras })).toBeNull();
  return (await user.get(`${USER}/passenger/query`)).at(-1);
}

const purchaseOf = (user: User, day: number, passengerIds = [user.ownerId]) => ({
  trainId: g71(day),
  departure: '北京西',
  arrival: '石家庄',
  passengers: passengerIds.map((passengerId) => ({ passengerId, seatType: 2 })),
  chooseSeats: [] as string[],
});

async function book(user: User, day: number, passengerIds?: string[]) {
  const { orderSn } = await user.post(
    `${TICKET}/ticket/purchase/v2`,
    purchaseOf(user, day, passengerIds),
  );
  return orderSn as string;
}

async function openCashier(user: User, orderSn: string) {
  const request = { channel: 0, tradeType: 0, orderSn, totalAmount: 0.01, subject: '<b>100%</b>' };
  const { body } = await user.post(`${PAY}/pay/create`, request);
  expect(body).not.toMatch(/<b>|%/);
  return submissionOf(body);
}

async function buy(user: User, day: number, passengerIds?: string[]) {
  const orderSn = await book(user, day, passengerIds);
  await railhead.client().request('POST', await openCashier(user, orderSn));
  return orderSn;
}

const itemsOf = async (user: User, orderSn: string) =>
  (await user.get(`${ORDER}/query`, { orderSn })).passengerDetails;
const statusesOf = async (user: User, orderSn: string) =>
  (await itemsOf(user, orderSn)).map(({ status }: any) => status);
const search = (departureDate: string, fromStation = 'BJP', toStation = 'HZH') => ({
  fromStation,
  toStation,
  departureDate,
});

describe('accounts', () => {
  it('registers, with a code for each missing or taken field', async () => {
    const client = visitor();
    const form = registerForm();
    const isFree = () =>
      client.get(`${USER}/has-username`, { username: form.username.toUpperCase() });
    expect(await isFree()).toBe(true);
    const { username, realName, phone, mail } = form;
    expect(
      await client.post(`${USER}/register`, { ...form, region: '0', telephone: null }),
    ).toEqual({ username, realName, phone });
    expect(await isFree()).toBe(false);

    const refusals = {
      A006000: { idCard: '12345' },
      A006001: { username: undefined },
      A006002: { password: '' },
      A006003: { phone: null },
      A006004: { idType: null },
      A006005: { idCard: '' },
      A006006: { username },
      A006007: { phone },
      A006008: { mail },
      A006009: { mail: '' },
      A006015: { realName: '' },
    };
    for (const [code, fault] of Object.entries(refusals)) {
      expect(
        await client.refusalOfPost(`${USER}/register`, { ...registerForm(), ...fault }),
      ).toMatchObject({ code });
    }
  });

  it('logs in, checks the token and logs out', async () => {
    const user = await signUp();
    const { session, form } = user;
    expect(session).toEqual({
      userId: expect.any(String),
      username: form.username,
      realName: form.realName,
      accessToken: expect.stringMatching(/^Bearer \S+$/),
    });
    const guess = { usernameOrMailOrPhone: form.phone, password: 'a wrong password' };
    expect(await visitor().refusalOfPost(`${USER}/v1/login`, guess)).toMatchObject({
      code: 'B000001',
    });

    const check = () => visitor().get(`${USER}/check-login`, { accessToken: session.accessToken });
    expect(await check()).toEqual(session);
    expect(await user.get(`${USER}/logout`)).toBeNull();
    expect(await check()).toBeNull();
    expect(await user.send('GET', `${USER}/query`)).toMatchObject({ status: 401, body: undefined });
  });

  it('reads and updates the profile, and changes an email address only with the password', async () => {
    const user = await signUp({ userType: '2' });
    const { username, realName, phone, mail } = user.form;
    const profile = () => user.get(`${USER}/query`, { username });
    expect(await profile()).toEqual({
      ...{ username, realName, mail, region: '0', idType: 0, idCard: MASKED },
      phone: `139****${phone.slice(-4)}`,
      ...{ userType: 2, verifyStatus: 0, telephone: null, postCode: null, address: null },
    });

    expect(
      await user.post(`${USER}/update`, { username, mail, postCode: '', address: '' }),
    ).toBeNull();
    await user.post(`${USER}/update`, { username, userType: 0 });
    const refusalOf = async (edits: object) =>
      (await user.refusalOfPost(`${USER}/update`, { username, ...edits })).message;
    const newMail = `new-${mail}`;
    expect(await refusalOf({ mail: newMail })).toMatch(/send your password/);
    expect(await refusalOf({ mail: newMail, password: 'a wrong password' })).toMatch(
      /not your current/,
    );
    expect(await refusalOf({ address: '测试路 1 号', userType: 2 })).toMatch(/no postal addresses/);
    expect(await refusalOf({ username: 'demo', userType: 2 })).toMatch(/logged in as/);
    expect(await profile()).toMatchObject({ mail, userType: 0 });
    await user.post(`${USER}/update`, { username, mail: newMail, password: PASSWORD });
    expect(await profile()).toMatchObject({ mail: newMail });
    await user.refusalOfGet(`${USER}/query`, { username: 'demo' });
  });

  it('deletes only the own account, with its password', async () => {
    const user = await signUp();
    const { username } = user.form;
    await user.refusalOfPost(`${USER}/deletion`, { username });
    await user.refusalOfPost(`${USER}/deletion`, { username: 'demo', password: PASSWORD });
    expect(await user.post(`${USER}/deletion`, { username, password: PASSWORD })).toBeNull();
    expect((await user.send('GET', `${USER}/query`)).status).toBe(401);
  });

  it('saves, lists, updates and removes passengers', async () => {
    const user = await signUp();
    const list = () => user.get(`${USER}/passenger/query`, { username: 'demo' });
    const saved = await addPassenger(user, { discountType: 2 });
    const { username } = user.form;
    expect(saved).toEqual({
      ...{ id: expect.any(String), username, realName: '测试乘客', idType: 0, idCard: MASKED },
      ...{ discountType: 2, phone: '138****5678', verifyStatus: 0 },
      ...{ createDate: null, actualIdCard: null, actualPhone: null },
    });
    await user.post(`${USER}/passenger/update`, { id: saved.id, phone: '13700001234', username });
    const edited = { ...saved, phone: '137****1234', discountType: 0 };
    expect(await user.post(`${USER}/passenger/update`, edited)).toBeNull();
    expect((await list())[1]).toEqual(edited);
    expect(await user.refusalOfPost(`${USER}/passenger/save`, edited)).toMatchObject({
      code: 'A000001',
    });
    expect(await user.post(`${USER}/passenger/remove`, { id: saved.id })).toBeNull();
    expect(await list()).toMatchObject([{ id: user.ownerId }]);
  });
});

describe('the timetable', () => {
  it('lists stations and cities', async () => {
    const client = visitor();
    const stations = await client.get(`${TICKET}/station/all`);
    expect(stations).toHaveLength(73);
    expect(stations).toContainEqual({
      name: '北京南',
      code: 'VNP',
      spell: 'beijingnan',
      regionName: '北京',
    });
    const find = (query: object) => client.get(`${TICKET}/region-station/query`, query);
    expect(await find({ name: 'hangzhoud' })).toEqual([
      { name: '杭州东', code: 'HGH', spell: 'hangzhoudong' },
    ]);
    expect(await find({ queryType: 0 })).toHaveLength(20);
    const cities = await find({ queryType: 2 });
    expect(cities).toContainEqual({
      name: '杭州',
      code: expect.stringMatching(/^H[GZ]H$/),
      spell: 'hangzhou',
    });
    expect(cities.filter(({ spell }: any) => !/^[f-j]/.test(spell))).toEqual([]);
  });

  it("answers the client's first search, from city to city", async () => {
    const { trainList, ...filters } = await visitor().get(
      `${TICKET}/ticket/query`,
      search('2030-06-03'),
    );
    expect(filters).toEqual({
      trainBrandList: [0, 1, 2, 3, 4, 6],
      seatClassTypeList: [0, 1, 2, 6, 7, 8, 13],
      departureStationList: expect.arrayContaining(['北京', '北京南']),
      arrivalStationList: expect.arrayContaining(['杭州', '杭州东']),
    });
    const times = trainList.map(({ departureTime }: any) => departureTime);
    expect(times).toEqual(times.toSorted());
    expect(trainList.find(({ trainNumber }: any) => trainNumber === 'Z281')).toMatchObject({
      daysArrived: 1,
      trainType: 2,
      trainBrand: '2',
      trainTags: null,
    });
  });

  it('allows for a browser whose today is over in China, but for no other past date', async () => {
    const client = visitor();
    expect(await client.get(`${TICKET}/ticket/query`, search('2030-06-02'))).toMatchObject({
      trainList: [],
    });
    for (const bad of [
      search('2030-06-01'),
      search('2030-06-04', 'HZH'),
      search('2030-06-04', 'XXX'),
    ]) {
      expect(await client.refusalOfGet(`${TICKET}/ticket/query`, bad)).toMatchObject({
        code: 'A000001',
      });
    }
  });

  it('describes a train and its stops', async () => {
    const client = visitor();
    const { trainList } = await client.get(
      `${TICKET}/ticket/query`,
      search('2030-06-04', 'BXP', 'GMP'),
    );
    const train = trainList.find(({ trainNumber }: any) => trainNumber === 'G71');
    expect(train).toEqual({
      ...{ trainId: g71(4), trainNumber: 'G71', departure: '北京西', arrival: '高碑店东' },
      ...{ departureTime: '07:40', arrivalTime: '08:10', duration: '00:30', daysArrived: 0 },
      ...{ departureFlag: true, arrivalFlag: false, saleTime: '05-21 08:00', saleStatus: 0 },
      ...{ trainType: 0, trainTags: ['0'], trainBrand: '0,6' },
      seatClassList: [
        { type: 0, quantity: 22, price: expect.any(Number), candidate: false },
        { type: 1, quantity: 148, price: expect.any(Number), candidate: false },
        { type: 2, quantity: 1023, price: 37.5, candidate: false },
      ],
    });
    // The client can book only one row of a train, and G71 calls twice in 保定.
    const toBaoding = await client.get(
      `${TICKET}/ticket/query`,
      search('2030-06-04', 'BXP', 'BMP'),
    );
    expect(
      toBaoding.trainList.filter(({ trainNumber }: any) => trainNumber === 'G71'),
    ).toMatchObject([{ arrival: '保定东' }]);

    const stops = await client.get(`${TICKET}/train-station/query`, { trainId: train.trainId });
    expect(stops).toHaveLength(18);
    expect(stops.slice(0, 2)).toEqual([
      {
        sequence: '01',
        departure: '北京西',
        arrivalTime: '07:40',
        departureTime: '07:40',
        stopoverTime: null,
      },
      {
        sequence: '02',
        departure: '高碑店东',
        arrivalTime: '08:10',
        departureTime: '08:12',
        stopoverTime: 2,
      },
    ]);
  });
});

describe('orders', () => {
  it('books the chosen seats at our price, shows the order and cancels it', async () => {
    const user = await signUp();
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

  it('names what is wrong with a purchase', async () => {
    const user = await signUp();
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
    const user = await signUp();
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
    const user = await signUp();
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
    const user = await signUp();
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
    const user = await signUp();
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
});

describe('what is closed', () => {
  it("keeps an account's orders, payments and passengers from another", async () => {
    const [user, other] = [await signUp(), await signUp()];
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
  const user = await signUp();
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
