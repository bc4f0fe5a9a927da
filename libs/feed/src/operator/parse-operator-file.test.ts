import { MAX_OPERATOR_FILE_BYTES } from '#contracts';
import { operatorSchema, operatorSettingsSchema, DEFAULT_RULES } from '#contracts';
import { OperatorFileError } from './operator-file-error.js';
import { parseOperatorFile } from './parse-operator-file.js';

const FILE = `name: Test Railway
currency: USD
timeZone: America/New_York
classes:
  coach: { en: Coach }
carriages:
  car: { kind: seats, seatClass: coach, pattern: AB|CD, rows: 10 }
sets:
  short: [car, car]
tariffs:
  miles:
    classes:
      coach: { base: 2.5, perKm: 0.1 }
trains:
  - set: short
    tariff: miles
`;

it('fills in defaults, and gives JSON that parses to itself', () => {
  const operator = parseOperatorFile(FILE);
  expect(operator).toMatchObject({ paymentProviders: [], quotas: [], rules: DEFAULT_RULES });
  expect(operatorSchema.parse(JSON.parse(JSON.stringify(operator)))).toEqual(operator);
  expect(operatorSettingsSchema.parse(operator)).not.toHaveProperty('tariffs');
});

it.each([
  ['a byte order mark', Buffer.from(`\uFEFF${FILE}`)],
  ['Windows line ends', FILE.replaceAll('\n', '\r\n')],
  ['blank lines and a title', `# Our railway\n---\n${FILE.replaceAll('\n', '  \n\n')}`],
  ['a lower-case currency', FILE.replace('USD', 'usd')],
  ['a tab after a colon', FILE.replace('currency: ', 'currency:\t')],
])('reads a file with %s like a clean one', (_, file) => {
  expect(parseOperatorFile(file)).toEqual(parseOperatorFile(FILE));
});

it.each(['', '%YAML 1.1\n---\n'])('keeps times, codes and numbers as typed after %j', (head) => {
  const operator = parseOperatorFile(`${head}${FILE}    trains: [007, 1e3]
phoneRegion: NO
cities: { Testville: [010] }
rules:
  selling: { releaseTime: 8:00, stationReleaseTimes: { 010: 12:45 } }`);
  expect(operator).toMatchObject({
    phoneRegion: 'NO',
    trains: [{ trains: ['007', '1e3'] }],
    cities: { Testville: ['010'] },
    rules: { selling: { releaseTime: '08:00', stationReleaseTimes: { '010': '12:45' } } },
  });
});

it.each([
  ['USD', 'dollars', /line 2: currency: .*ISO 4217/],
  ['New_York', 'Gotham', /line 3: timeZone: .*IANA/],
  ['name: Test Railway\n', '', /name: This setting is required/],
  ['  coach: { en', '\tcoach: { en', /line 5: Tabs are not allowed/],
  ['  coach: { en', '  Coach: { en', /line 5: .*lower-case/],
  ['seatClass: coach', 'seatClass: couch', /line 7: .*"couch" is not listed under classes/],
  ['[car, car]', '[car, constructor]', /line 9: .*"constructor" is not listed under carriages/],
  ['[car, car]', '[car, Car]', /line 9: .*lower-case/],
  ['2.5', '2.505', /line 13: .*finer than USD/],
  ['2.5', '$2.50', /line 13: .*plain number.*"\$2.50"/],
  ['USD', 'JPY', /line 13: .*finer than JPY/],
  ['\n      coach: { base: 2.5, perKm: 0.1 }', ' {}', /line 15: .*"coach", which neither/],
  ['set: short', 'set: long', /line 15: .*"long" is not listed under sets/],
  ['tariff: miles', 'tarif: miles', /line 16: trains\[0\].tarif: There is no such setting/],
  ['tariff: miles', 'set: short', /line 16: "set" is given twice/],
  ['tariff: miles', 'trains: [G1，G2]', /line 16: .*plain comma/],
  ['tariff: miles', 'trains: [*1]', /line 16: .*quotes/],
])('names the line and cause when %j becomes %j', (before, after, message) => {
  const parse = () => parseOperatorFile(FILE.replace(before, after));
  expect(parse).toThrow(OperatorFileError);
  expect(parse).toThrow(message);
});

it.each([
  ['cities: { A: [X], B: [X] }', /X is already in A/],
  ['quotas: [{ seatClass: club }]', /"club" is not listed/],
  ['rules: { categories: { child: { percentByClass: { club: 1 } } } }', /"club" is not listed/],
  ['fareTables: [{ seatClass: coach, fares: { A: { B: 37,5 } } }]', /it is empty/],
  [
    'rules: { refund: { fees: [{ hoursBefore: 0, percent: 9 }, { hoursBefore: 2, percent: 1 }] } }',
    /from the most hours/,
  ],
])('refuses %s', (line, message) => {
  expect(() => parseOperatorFile(FILE + line)).toThrow(message);
});

it('lists every fault in line order', () => {
  const file = `colour: red\n${FILE.replace('rows: 10', 'rows: ten')}`;
  expect(() => parseOperatorFile(file)).toThrow(/line 1: colour.*\n.*line 8: carriages.car.rows/);
});

const multiplyingAliases = Array.from(
  { length: 20 },
  (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}, *a${level}]`,
).join('\n');

it.each([
  ['is empty', '', /it is empty/],
  ['is in UTF-16', Buffer.from(FILE, 'utf16le'), /not UTF-8/],
  ['is in Latin-1', Buffer.from(FILE.replace('Test', 'Tést'), 'latin1'), /not UTF-8/],
  ['is too large', '#'.repeat(MAX_OPERATOR_FILE_BYTES + 1), /larger than/],
  ['is nested too deeply', '['.repeat(20_000) + ']'.repeat(20_000), /nested too deeply/],
  ['has too many tokens', `[${','.repeat(400_000)}]`, /at most 400000 YAML tokens/],
  ['has a stray bracket', `${FILE}]`, /line 17: Unexpected/],
  ['multiplies aliases', `a0: &a0 [x]\n${multiplyingAliases}`, /alias/],
])('refuses a file that %s', (_, file, message) => {
  expect(() => parseOperatorFile(file)).toThrow(OperatorFileError);
  expect(() => parseOperatorFile(file)).toThrow(message);
});
