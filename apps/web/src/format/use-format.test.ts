// The chosen language is read from the browser as its module loads.
Object.assign(globalThis, {
  localStorage: { getItem: () => 'en' },
  document: { documentElement: {} },
});
const { clockTime, Format } = await import('./use-format.js');

const format = new Format('en', { currency: 'CNY', timeZone: 'Asia/Shanghai' });

it.each([
  [1234, 'JPY', '¥1,234'],
  [1234, 'EUR', '€12.34'],
  [6350, undefined, '¥63.50'],
  [6300, undefined, '¥63'],
  [1234, 'KWD', 'KWD\u00a01.234'],
  [1250, 'KWD', 'KWD\u00a01.250'],
])('writes %i minor units of %s as %s', (amount, currency, text) => {
  expect(format.money(amount, currency)).toBe(text);
});

it.each([
  ['2030-06-10T00:15:00+08:00', '00:15'],
  ['2030-06-10T23:45:00-07:00', '23:45'],
])("shows %s by its station's clock and calendar", (instant, time) => {
  expect(clockTime(instant)).toBe(time);
  expect(format.date(instant, { day: 'numeric', month: 'long' })).toBe('10 June');
});

it("shows an instant that has no station by the railway's clocks", () => {
  expect(format.moment('2030-06-10T16:30:00Z')).toBe('11 Jun 2030, 00:30');
  expect(format.dateAt(Date.parse('2030-06-10T16:30:00Z'))).toBe('2030-06-11');
});
