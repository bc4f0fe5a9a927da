import { DEFAULT_RULES, isoInZone } from '#contracts';
import { saleHorizon, saleWindow } from './sale-window.js';

const rules = {
  ...DEFAULT_RULES,
  selling: { ...DEFAULT_RULES.selling, stationReleaseTimes: { VNP: '12:45' } },
};

it.each([
  ['BXP', 'Asia/Shanghai', '2030-03-20T00:10+08:00', '2030-03-06T08:00:00+08:00'],
  ['VNP', 'Asia/Shanghai', '2030-03-20T23:50+08:00', '2030-03-06T12:45:00+08:00'],
  ['NYP', 'America/New_York', '2030-03-20T23:50-04:00', '2030-03-06T08:00:00-05:00'],
])('%s in %s sells a train of %s from %s', (code, timeZone, departure, opening) => {
  const departsAt = Date.parse(departure);
  const { opensAt, closesAt } = saleWindow(rules, { code, timeZone, departsAt });
  expect(isoInZone(opensAt, timeZone)).toBe(opening);
  expect(departsAt - closesAt).toBe(25 * 60_000);
});

it.each([
  ['2030-06-03T07:59:00+08:00', '2030-06-17T00:00:00+08:00'],
  ['2030-06-03T08:00:00+08:00', '2030-06-18T00:00:00+08:00'],
])('at %s, sells what leaves before %s and nothing later', (time, expected) => {
  const [now, timeZone] = [Date.parse(time), 'Asia/Shanghai'];
  const horizon = saleHorizon(DEFAULT_RULES, timeZone, now);
  const isOpen = (departsAt: number) =>
    saleWindow(DEFAULT_RULES, { code: 'BXP', timeZone, departsAt }).opensAt <= now;
  expect([horizon, isOpen(horizon - 1), isOpen(horizon)]).toEqual([
    Date.parse(expected),
    true,
    false,
  ]);
});
