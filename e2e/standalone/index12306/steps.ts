import { PASSWORD, registration, residentId } from '../../support/accounts.js';
import { g71 } from '../../support/buyers.js';
import { type Railhead } from '../../support/railhead.js';
import { Index12306Client, submissionOf } from './client.js';

export const USER = '/api/user-service';
export const TICKET = '/api/ticket-service';
export const ORDER = '/api/order-service/order/ticket';
export const PAY = '/api/pay-service';
export const MASKED = expect.stringMatching(/^19\*{14}\d[\dX]$/);

export const visitor = (railhead: Railhead) => new Index12306Client(railhead.client());

export function registerForm() {
  const { username, password, realName, document, phone, email } = registration();
  return { username, password, realName, idType: 0, idCard: document.number, phone, mail: email };
}

export async function signUp(railhead: Railhead, extras = {}) {
  const client = visitor(railhead);
  const form = { ...registerForm(), ...extras };
  await client.post(`${USER}/register`, form);
  const login = { usernameOrMailOrPhone: form.username, password: PASSWORD, code: '' };
  const session = await client.post(`${USER}/v1/login`, login);
  client.authorization = session.accessToken;
  const [owner] = await client.get(`${USER}/passenger/query`);
  return Object.assign(client, { form, session, ownerId: owner.id as string });
}
export type User = Awaited<ReturnType<typeof signUp>>;

export async function addPassenger(user: User, extras = {}) {
  const { number: idCard } = residentId();
  const form = { realName: '测试乘客', idType: 0, idCard, discountType: 0, phone: '13800005678' };
  expect(await user.post(`${USER}/passenger/save`, { ...form, ...extras })).toBeNull();
  return (await user.get(`${USER}/passenger/query`)).at(-1);
}

export const purchaseOf = (user: User, day: number, passengerIds = [user.ownerId]) => ({
  trainId: g71(day),
  departure: '北京西',
  arrival: '石家庄',
  passengers: passengerIds.map((passengerId) => ({ passengerId, seatType: 2 })),
  chooseSeats: [] as string[],
});

export async function book(user: User, day: number, passengerIds?: string[]) {
  const { orderSn } = await user.post(
    `${TICKET}/ticket/purchase/v2`,
    purchaseOf(user, day, passengerIds),
  );
  return orderSn as string;
}

export async function openCashier(user: User, orderSn: string) {
  const request = { channel: 0, tradeType: 0, orderSn, totalAmount: 0.01, subject: '<b>100%</b>' };
  const { body } = await user.post(`${PAY}/pay/create`, request);
  expect(body).not.toMatch(/<b>|%/);
  return submissionOf(body);
}

export async function buy(user: User, day: number, passengerIds?: string[]) {
  const orderSn = await book(user, day, passengerIds);
  await user.own().request('POST', await openCashier(user, orderSn));
  return orderSn;
}

export const itemsOf = async (user: User, orderSn: string) =>
  (await user.get(`${ORDER}/query`, { orderSn })).passengerDetails;
export const statusesOf = async (user: User, orderSn: string) =>
  (await itemsOf(user, orderSn)).map(({ status }: any) => status);
export const search = (departureDate: string, fromStation = 'BJP', toStation = 'HZH') => ({
  fromStation,
  toStation,
  departureDate,
});
