import { sift } from './sift.js';

function train(trainNumber, time, durationMinutes, classes) {
  return {
    trainNumber,
    type: trainNumber[0],
    from: { code: 'A' },
    to: { code: 'B' },
    departsAt: `2030-06-10T${time}:00+08:00`,
    durationMinutes,
    classes: Object.entries(classes).map(([seatClass, [fare, remainingWithSeatChange]]) => ({
      seatClass,
      fare,
      remainingWithSeatChange,
    })),
  };
}

const trains = [
  train('K3', '18:00', 900, { second: [10, 0] }),
  train('G1', '06:00', 300, { first: [80, 0], second: [50, 9] }),
  train('G2', '11:59', 200, { first: [70, 1], second: [60, 0] }),
];

it.each([
  ['', 'G1 G2 K3'],
  ['sort=toString', 'G1 G2 K3'],
  ['sort=duration', 'G2 G1 K3'],
  ['sort=fare', 'K3 G1 G2'],
  ['sort=fare&class=first', 'G2 G1'],
  ['leaves=6', 'G1 G2'],
  ['leaves=0&leaves=18', 'K3'],
  ['leaves=18&type=G', ''],
  ['available=1', 'G1 G2'],
  ['available=1&class=second', 'G1'],
])('"%s" leaves %s', (query, expected) => {
  const left = sift(trains, new URLSearchParams(query));
  expect(left.map(({ trainNumber }) => trainNumber).join(' ')).toBe(expected);
});
