import type { ClassOccupancy } from '#contracts';
import { carriagesOf, countTaken, legLoads } from './occupancy.js';

const business: ClassOccupancy = {
  seatClass: 'business',
  places: [
    { carriage: '02', seat: '01A', taken: [[0, 2, 'blocked']] },
    { carriage: '10', seat: '01A', taken: [] },
  ],
  takenPerLeg: [1, 1],
  quotas: [{ quota: { seatClass: 'business' }, places: [1], opensAt: null }],
};
const second: ClassOccupancy = {
  seatClass: 'second',
  places: [
    {
      carriage: '02',
      seat: '02A',
      taken: [
        [0, 1, 'sold'],
        [1, 2, 'sold'],
      ],
    },
    { carriage: '03', seat: null, taken: [[0, 1, 'held']] },
  ],
  takenPerLeg: [2, 1],
  quotas: [],
};

it('puts the places of every class in their carriages, and marks quotas', () => {
  expect(carriagesOf([business, second])).toMatchObject([
    {
      number: '02',
      places: [{ seatClass: 'business', isInQuota: false }, { seatClass: 'second' }],
    },
    { number: '03', places: [{ seat: null, isInQuota: false }] },
    { number: '10', places: [{ isInQuota: true }] },
  ]);
});

it('weighs the load of a leg by the size of each class', () => {
  expect(legLoads([business, second])).toEqual([0.75, 0.5]);
  expect(legLoads([second])).toEqual([1, 0.5]);
});

it('counts a seat once for each time that it is sold', () => {
  expect(countTaken([business, second], 'sold')).toBe(2);
  expect(countTaken([business, second], 'held')).toBe(1);
});
