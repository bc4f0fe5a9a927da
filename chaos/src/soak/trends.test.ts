import { MEMORY_NOISE, trendsIn } from './trends.js';

it.each([
  ['warming up', [100, 150, 200, 200, 201, 202, 201, 203, 202], true],
  ['a spike', [200, 200, 200, 200, 200, 200, 200, 400, 200], true],
  ['a leak', [200, 205, 210, 215, 220, 225, 230, 235, 240], false],
  ['too few samples', [200], false],
])('judges %s', (_, megabytes, isFlat) => {
  const samples = megabytes.map((ticket) => ({ ticket }));
  expect(trendsIn(samples, MEMORY_NOISE)).toMatchObject([{ gauge: 'ticket', isFlat }]);
});
