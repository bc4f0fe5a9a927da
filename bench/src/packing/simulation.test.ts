import { railhead } from './sellers.js';
import { simulate } from './simulation.js';
import { secondClass } from './trains.js';

const layout = secondClass(1000);

test('the default packing sells single travellers 98.5% of what per-leg counters would', () => {
  const { sold } = simulate(layout, [1], railhead('tightest-gap'));
  expect(sold).toBeGreaterThanOrEqual(0.985);
  expect(simulate(layout, [1], railhead('first-fit')).sold).toBeLessThan(sold);
});

test('with seat changes no party is refused while every leg has room', () => {
  const seller = railhead('tightest-gap', { allowSeatChange: true });
  expect(simulate(layout, [1, 2, 3, 9], seller)).toMatchObject({ sold: 1, refusedWithRoom: 0 });
});
