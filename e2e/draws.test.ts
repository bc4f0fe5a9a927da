import { randomUUID } from 'node:crypto';
import { drawApi } from '#contracts';
import { signInAs } from './support/accounts.js';
import { newBuyer, newBuyers, type Buyer } from './support/buyers.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead();

let operator: Buyer;
beforeAll(async () => {
  operator = await signInAs(railhead, 'operator');
});

const open = (size?: number) =>
  operator.call(drawApi.openDraw, { body: { name: 'Test draw', size } });
const enter = async (buyer: Buyer, id: string) =>
  (await buyer.call(drawApi.enterDraw, { params: { id } })).number;

it('gives out every number once, then repeats the order, across a crash', async () => {
  const { id } = await open(20);
  const buyers = await newBuyers(railhead, 45);
  const numbers: string[] = [];
  for (const buyer of buyers) {
    if (numbers.length === 13) await railhead.crashAndRestart();
    numbers.push(await enter(buyer, id));
  }
  const order = numbers.slice(0, 20);
  const ascending = Array.from({ length: 20 }, (_, number) => String(number).padStart(2, '0'));
  expect([...order].sort()).toEqual(ascending);
  expect(order).not.toEqual(ascending);
  expect(numbers).toEqual([...order, ...order, ...order.slice(0, 5)]);

  const { holders } = await operator.call(drawApi.listHolders, {
    params: { id, number: order[0]! },
    query: {},
  });
  expect(holders.map(({ accountId }) => accountId)).toEqual(
    [0, 20, 40].map((index) => buyers[index]!.accountId),
  );
}, 120_000);

it('gives an account one number however often it asks, and keeps it after the close', async () => {
  const { id } = await open();
  const [early, late] = await newBuyers(railhead, 2);
  const numbers = await Promise.all(Array.from({ length: 10 }, () => enter(early!, id)));
  expect(new Set(numbers).size).toBe(1);
  expect(numbers[0]).toMatch(/^\d{3}$/);

  const closed = await operator.call(drawApi.closeDraw, { params: { id } });
  expect(closed).toMatchObject({ size: 1000, entrants: 1, closed: true });
  expect(await late!.outcome(drawApi.enterDraw, { params: { id } })).toBe('draw_closed');
  expect(await enter(early!, id)).toBe(numbers[0]);
  const { draws } = await early!.call(drawApi.listDraws);
  expect(draws[0]).toEqual({ ...closed, number: numbers[0] });
});

it('refuses an unknown draw, and a passenger who would run one', async () => {
  const buyer = await newBuyer(railhead);
  const params = { id: randomUUID() };
  expect(await buyer.outcome(drawApi.enterDraw, { params })).toBe('not_found');
  expect(await buyer.outcome(drawApi.openDraw, { body: { name: 'Mine' } })).toBe('forbidden');
});
