import { labelOf, shuffledNumbers } from './numbers.js';

it('gives each order of four numbers for exactly one run of random choices', () => {
  const orders = Array.from({ length: 24 }, (_, choices) =>
    shuffledNumbers(4, (limit) => {
      const choice = choices % limit;
      choices = Math.floor(choices / limit);
      return choice;
    }),
  );
  expect(new Set(orders.map(String)).size).toBe(24);
  for (const order of orders) expect(order.sort()).toEqual([0, 1, 2, 3]);
});

it('pads a number to the width of the highest', () => {
  expect([labelOf(7, 1000), labelOf(7, 1001), labelOf(0, 1)]).toEqual(['007', '0007', '0']);
});
