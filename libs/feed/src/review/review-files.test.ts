import { FEED, zipOf } from '../gtfs/feed.fixture.js';
import { readFeed } from '../gtfs/read-feed.js';
import { reviewFiles } from './review-files.js';

const feed = await readFeed(await zipOf(FEED));

const withQuota = (quota: string) => `name: Test Rail
currency: CNY
timeZone: Asia/Shanghai
paymentProviders: [sandbox]
classes: { first: { en: First }, second: { en: Second } }
carriages:
  first: { kind: seats, seatClass: first, pattern: A|B, rows: 2 }
  second: { kind: seats, seatClass: second, pattern: A|B, rows: 2 }
sets: { mixed: [first, second], plain: [second] }
tariffs: { flat: { classes: { first: { base: 2 }, second: { base: 1 } } } }
trains: [{ trains: [G1], set: mixed }, { set: plain, tariff: flat }]
quotas:
  - ${quota}
`;
const warningsOf = (quota: string) => reviewFiles(feed, withQuota(quota), 0).report.warnings;

it("passes over a train that lacks a quota's class", () => {
  expect(warningsOf('{ seatClass: first, seats: 4 }')).toEqual([]);
});

it.each([
  ['{ trains: [G2], seatClass: first }', 'None of its trains has class "first"'],
  ['{ seatClass: second, carriages: [2] }', 'not in carriage 02, only in 01 (train G2)'],
])('refuses the quota %s with its line', (quota, cause) => {
  expect(() => warningsOf(quota)).toThrow('line 13: quotas[0]');
  expect(() => warningsOf(quota)).toThrow(cause);
});

it('warns of a quota for no train', () => {
  expect(warningsOf('{ trains: [G9], seatClass: first }')).toEqual([
    'quotas[0] matches no train that is on sale.',
  ]);
});

it('expires when the last train has left', () => {
  const lastDeparture = Date.parse('2027-01-29T23:00:00+08:00');
  expect(reviewFiles(feed, undefined, lastDeparture - 1).expiry).toBeUndefined();
  expect(reviewFiles(feed, undefined, lastDeparture).expiry).toContain('2027-01-01 to 2027-01-29');
});

it('names the same line in a file with old Mac line ends and no-break spaces', () => {
  const file = withQuota('{ trains: [G2], seatClass: first }');
  const typed = file.replaceAll('\n', '\r').replaceAll(': ', ':\u00a0');
  expect(() => reviewFiles(feed, typed, 0)).toThrow('line 13: quotas[0]');
});
