import { randomUUID } from 'node:crypto';
import { payApi, Problem, type EncodedCall } from '#contracts';
import { TRANSLATIONS } from '#gateway';
import { PASSWORD, residentId } from '../../support/accounts.js';
import { g71 } from '../../support/buyers.js';
import type { Railhead } from '../../support/railhead.js';
import type { Sample } from '../../support/sample-calls.js';
import { encodeSample, fieldsOf, spelt, spoil, type Spelling } from '../../support/spoilt-calls.js';
import { addPassenger, book, buy, purchaseOf, registerForm, search } from './steps.js';
import { signUp, type User } from './steps.js';

const NESTED = '['.repeat(2000) + ']'.repeat(2000);
const FAULT = new Problem('internal_error').message;

/** A good input for each route that takes one, and what in those is the owner's. */
async function goodInputs(owner: User, other: User) {
  const { username } = owner.form;
  const { id } = await addPassenger(owner);
  const paid = await buy(owner, 12);
  const unpaid = await book(owner, 13);
  const { payments } = await owner.own().call(payApi.listPayments, { params: { id: paid } });
  const paySn = payments[0]!.id;
  const inputs: Record<string, object> = {
    'user/v1/login': { usernameOrMailOrPhone: other.form.username, password: PASSWORD },
    'user/check-login': { accessToken: other.authorization },
    'user/register': registerForm(),
    'user/has-username': { username: 'nobody' },
    'user/query': { username },
    'user/update': { username, userType: 0 },
    'user/deletion': { username, password: PASSWORD },
    'user/passenger/save': { realName: '测试乘客', idType: 0, idCard: residentId().number },
    'user/passenger/update': { id, phone: '13700001234' },
    'user/passenger/remove': { id },
    'ticket/region-station/query': { name: '北京' },
    'ticket/ticket/query': search('2030-06-12'),
    'ticket/train-station/query': { trainId: g71(12) },
    'ticket/ticket/purchase': purchaseOf(owner, 14),
    'ticket/ticket/purchase/v2': purchaseOf(owner, 14),
    'ticket/ticket/cancel': { orderSn: unpaid },
    'ticket/ticket/refund': { orderSn: paid, type: 1 },
    'ticket/ticket/pay/query': { orderSn: paid },
    'order/order/ticket/query': { orderSn: paid },
    'order/order/ticket/page': { statusType: 1 },
    'order/order/ticket/self/page': { current: 1 },
    'pay/pay/create': { orderSn: unpaid },
    'pay/pay/query/order-sn': { orderSn: paid },
    'pay/pay/query/pay-sn': { paySn },
  };
  return { inputs, ownedIds: [id, owner.ownerId, paid, unpaid, paySn] };
}

/** Built from the routes' own table, so that a new one cannot be forgotten. */
export function testEveryRoute(railhead: Railhead) {
  let owner: User;
  let other: User;
  let samples: Sample[];
  let ownedIds: string[];

  beforeAll(async () => {
    [owner, other] = [await signUp(railhead), await signUp(railhead)];
    const good = await goodInputs(owner, other);
    ({ ownedIds } = good);
    samples = TRANSLATIONS.map(({ method, url, input, admitAs: { access } }) => {
      const name = url.replace(/^\/api\/(\w+)-service/, '$1');
      if (input && !good.inputs[name]) throw new Error(`${name} has no good input here`);
      const part = method === 'GET' ? 'query' : 'body';
      const endpoint: any = { method, url, access, [part]: input };
      return { name, endpoint, call: { [part]: good.inputs[name] } };
    });
  });

  const send = (user: User, { method, path, ...rest }: EncodedCall) =>
    user.own().request(method, path, rest);
  const ownedIn = (value: unknown) =>
    [...ownedIds, owner.form.username].filter((id) => JSON.stringify([value]).includes(id));

  /** The variants that succeed. None may meet a fault, or be refused unread. */
  async function accepted(variantsOf: (sample: Sample) => [string, EncodedCall][]) {
    const outcomes = await Promise.all(
      samples.map(async (sample) => {
        const lines = [];
        for (const [where, call] of variantsOf(sample)) {
          const { status, headers, body } = await send(owner, call);
          const isUnread = status === 401 || headers['retry-after'];
          const isFault = status >= 500 || body?.message === FAULT || body?.success === undefined;
          if (isUnread || isFault)
            throw new Error(`${call.path} ${where}: ${JSON.stringify(body)}`);
          if (body.success) lines.push(`${sample.name} ${where}`);
        }
        return lines;
      }),
    );
    return outcomes.flat();
  }
  const inEachField = (value: Spelling) => (sample: Sample) =>
    fieldsOf(sample).map((field): [string, EncodedCall] => [
      field.slice(1).join('.'),
      spoil(sample, field, value),
    ]);

  it('needs a token unless it is public', async () => {
    for (const sample of samples.filter(({ endpoint }) => endpoint.access !== 'public')) {
      const { method, path, ...rest } = encodeSample(sample);
      const { status } = await railhead.client().request(method, path, rest);
      expect([sample.name, status]).toEqual([sample.name, 401]);
    }
  });

  it("gives another account nothing of the owner's, and no more than a made-up id would", async () => {
    for (const sample of samples.filter(({ name }) => name !== 'user/logout')) {
      const { name, call } = sample;
      const { body } = await send(other, encodeSample(sample));
      expect([name, ownedIn(body?.data)]).toEqual([name, []]);
      if (ownedIn(call).length === 0) continue;
      const madeUp = ownedIds.reduce(
        (text, id) => text.replaceAll(id, randomUUID()),
        JSON.stringify(call),
      );
      const control = await send(other, encodeSample({ ...sample, call: JSON.parse(madeUp) }));
      const words = ({ message }: any) => `${name} ${message.replace(/[\da-f-]{36}/, '')}`;
      expect([name, body.success, words(body)]).toEqual([name, false, words(control.body)]);
    }
  });

  /** An unknown token is an answer to this route, not an error. */
  const NOT_LOGGED_IN = 'user/check-login accessToken';

  it.each([
    ['a NUL', spelt('a\0b')],
    ['a lone surrogate', { json: '"a\\ud800"', url: 'a%ED%A0%80' }],
  ])('refuses %s in any field', async (_, value) => {
    expect(await accepted(inEachField(value))).toEqual([]);
  });

  it('refuses deep nesting in any field', async () => {
    expect(await accepted(inEachField({ json: NESTED, url: NESTED }))).toEqual([NOT_LOGGED_IN]);
  });

  it.each(['1e999', '-1e30', '9007199254740993'])('refuses the number %s', async (number) => {
    const isText = /^user\/(check-login|has-username) |region-station\/query name$/;
    const lines = await accepted(inEachField({ json: number, url: number }));
    expect(lines.filter((line) => !isText.test(line))).toEqual([]);
  });

  it('refuses a body that is too large', async () => {
    const oversized = (sample: Sample): [string, EncodedCall][] => {
      const call = encodeSample(sample);
      const body = String(call.body).padEnd(2_000_000);
      return call.method === 'GET' ? [] : [['size', { ...call, body }]];
    };
    expect(await accepted(oversized)).toEqual([]);
  });

  it('meets no fault with a long text in any field', async () => {
    // A password is read only where it is needed.
    const lines = await accepted(inEachField(spelt('9'.repeat(5000))));
    expect(lines).toEqual([NOT_LOGGED_IN, 'user/update password']);
  });

  it("starts from calls that the objects' owner can make", async () => {
    const undoes = ({ name }: Sample) => Number(/(remove|cancel|refund)$/.test(name));
    const refusals = [];
    for (const sample of samples.toSorted((one, next) => undoes(one) - undoes(next))) {
      if (ownedIn(sample.call).length === 0) continue;
      const { body } = await send(owner, encodeSample(sample));
      if (!body.success) refusals.push(`${sample.name}: ${body.message}`);
    }
    expect(refusals).toEqual([
      expect.stringMatching(/^user\/deletion: .*ticket/),
      expect.stringMatching(/^ticket\/ticket\/purchase: Pay or cancel/),
      expect.stringMatching(/^ticket\/ticket\/purchase\/v2: Pay or cancel/),
    ]);
  });
}
