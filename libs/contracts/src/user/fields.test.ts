import { dateSchema } from '../http/values.js';
import { emailSchema, loginSchema, partOfNameSchema, realNameSchema } from './fields.js';

it.each([
  ['　测试 ', '测试'],
  ['测试 • 用户', '测试·用户'],
  ['测试･用户', '测试·用户'],
  ['测试．用户', '测试·用户'],
  ['测试。用户', '测试·用户'],
  ['𠮷䶮\uE863', '𠮷䶮\uE863'],
  ['\u202D测试\u200B\u202C', '测试'],
  ['Test  J. Person', 'Test J. Person'],
  ['تست\u200Cنام', 'تست\u200Cنام'],
])('reads the name %j as %j, to save it or to find it', (typed, name) => {
  expect([realNameSchema.parse(typed), partOfNameSchema.parse(typed)]).toEqual([name, name]);
});

it.each([' ', '\u200B', 'Test\u0007'])('refuses the name %j', (typed) => {
  expect(realNameSchema.safeParse(typed).success).toBe(false);
});

it.each([' Test@Example.COM ', 'ｔｅｓｔ＠example。com', 'test@example.com\u200B'])(
  'reads the address %j alike, to register and to log in',
  (typed) => {
    expect(emailSchema.parse(typed)).toBe('test@example.com');
    expect(loginSchema.parse(typed)).toBe('test@example.com');
  },
);

it.each([
  ' 2030/6/3 ',
  '20300603',
  '２０３０－０６－０３',
  '2030。6。3',
  '2030 年 6 月 3 号',
  '2030–6–3',
])('reads the date %j', (typed) => expect(dateSchema.parse(typed)).toBe('2030-06-03'));

it.each([
  ['3/6/2030', 'year first'],
  ['2030-1-1 1', 'year first'],
  ['2030-02-30', 'year first'],
  ['0000-01-01', 'between 1900 and 2999'],
  ['9999-12-31', 'between 1900 and 2999'],
])('refuses the date %j', (typed, cause) => {
  expect(dateSchema.safeParse(typed).error?.issues).toMatchObject([
    { message: expect.stringContaining(cause) },
  ]);
});
