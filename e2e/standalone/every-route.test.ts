import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { accountApi, drawApi, issuedTicketApi, passengerApi, roleSchema } from '#contracts';
import { runApi, searchApi, type EncodedCall, type Role } from '#contracts';
import { PASSWORD, signInAs, signUp } from '../support/accounts.js';
import { g71, newBuyer, type Buyer } from '../support/buyers.js';
import type { Client } from '../support/client.js';
import { buy, changeOf, refundOf } from '../support/orders.js';
import { useRailhead } from '../support/railhead.js';
import { admits, forSampleCalls, sampleCalls, type Sample } from '../support/sample-calls.js';
import { encodeSample, fieldsOf, spelt, spoil } from '../support/spoilt-calls.js';

const railhead = useRailhead({ operator: forSampleCalls });

let samples: Sample[];
let ownedIds: string[];
let owner: Buyer;
const others = {} as Record<Role, Buyer>;

beforeAll(async () => {
  const made = await sampleCalls(railhead);
  ({ owner, ownedIds } = made);
  // It takes no input, and would end the session that the other calls need.
  samples = made.samples.filter(({ endpoint }) => endpoint !== accountApi.logOut);
  for (const role of roleSchema.options) {
    others[role] = await (role === 'passenger' ? newBuyer(railhead) : signInAs(railhead, role));
  }
});

const send = (client: Client, { method, path, ...rest }: EncodedCall) =>
  client.request(method, path, rest);
const named = (name: string) => samples.find((each) => each.name === name)!;
const ownedIn = (value: unknown) => ownedIds.filter((id) => JSON.stringify([value]).includes(id));

function rightfulCaller({ endpoint }: Sample) {
  const role = roleSchema.options.find((each) => admits(endpoint, each))!;
  return role === 'passenger' ? owner : others[role];
}

describe("another account's token", () => {
  const managed = [
    ...['getOrder', 'cancelOrder', 'quoteRefund', 'refundTickets', 'revokeTicket'],
    ...['quoteChange', 'changeTickets', 'listChanges', 'getChange', 'cancelChange'],
    ...['getBoardingCode', 'getPayment', 'listPayments', 'findTickets', 'checkBoarding'],
  ];
  /** What each role may do with any passenger's objects. Every other route must hide them. */
  const DUTIES: Record<Role, string[]> = {
    passenger: [],
    agent: [],
    conductor: ['checkBoarding'],
    clerk: managed,
    operator: managed,
  };

  it.each(roleSchema.options)('tells any %s no more than a made-up id would', async (role) => {
    const tried = samples.filter(
      ({ name, endpoint, call }) =>
        admits(endpoint, role) && !DUTIES[role].includes(name) && ownedIn(call).length > 0,
    );
    expect(tried.map(({ name }) => name)).toContain('withdrawWaitlistRequest');
    for (const sample of tried) {
      const madeUp = ownedIds.reduce(
        (text, id) => text.replaceAll(id, randomUUID()),
        JSON.stringify(sample.call),
      );
      const outcomes = [];
      for (const call of [sample.call, JSON.parse(madeUp)]) {
        const { status, body } = await send(others[role], encodeSample({ ...sample, call }));
        outcomes.push(`${sample.name} ${status} ${body?.code}`);
      }
      expect(outcomes[0]).toMatch(/ (not_found|unknown_passenger)$/);
      expect(outcomes[0]).toBe(outcomes[1]);
    }
  });

  it.each(['passenger', 'agent'] as const)('lists none of the objects to any %s', async (role) => {
    for (const sample of samples.filter(({ endpoint }) => endpoint.method === 'GET')) {
      if (ownedIn(sample.call).length > 0) continue;
      const { body } = await send(others[role], encodeSample(sample));
      expect([sample.name, ownedIn(body)]).toEqual([sample.name, []]);
    }
  });

  it('cannot reach a ticket through an order of its own', async () => {
    const order = await buy(others.passenger, { runId: g71(7) });
    const borrowed = {
      ...order,
      tickets: [{ ...order.tickets[0]!, id: named('getBoardingCode').call.params!.id as string }],
    };
    const calls = {
      refundTickets: refundOf(borrowed),
      changeTickets: changeOf(borrowed, { runId: g71(9) }),
    };
    for (const [name, call] of Object.entries(calls)) {
      const { body } = await send(others.passenger, encodeSample({ ...named(name), call }));
      expect([name, body.code]).toEqual([name, 'unknown_ticket']);
    }
  });
});

describe('what people really type', () => {
  const typed = {
    realName: '　测试．𠮷用户 ',
    document: { type: 'resident-id' as const, number: ' １９０１０１ 19900101 001x' },
  };

  it('is saved and found, by the account and by staff', async () => {
    const person = {
      realName: '测试·𠮷用户',
      document: { ...typed.document, number: '19010119900101001X' },
    };
    const typist = await signUp(railhead, {
      ...person,
      phone: '13800000001',
      email: 'typist@example.com',
    });
    await buy(typist);
    const { clerk, conductor } = others;
    for (const login of [
      '＋８６ 138 0000 0001',
      '\u202D138-0000-0001\u202C',
      ' Typist@Example。COM',
    ]) {
      await typist.call(accountApi.logIn, { body: { login, password: PASSWORD } });
      await clerk.call(passengerApi.verifyDocument, { body: { login, ...typed } });
    }
    const body = { ...typed, phone: '+86 １３８00000001', birthDate: '１９９０年1月1日' };
    const saved = await clerk.call(passengerApi.addPassenger, { body });
    expect(saved).toMatchObject({
      realName: person.realName,
      phone: '+8613800000001',
      birthDate: '1990-01-01',
    });
    expect(await clerk.call(passengerApi.editPassenger, { params: saved, body })).toEqual(saved);
    const found = await clerk.call(passengerApi.listPassengers, { query: { q: ' 试 • 𠮷' } });
    expect(found.passengers).toEqual([saved]);
    expect((await clerk.call(issuedTicketApi.findTickets, { query: {}, body })).total).toBe(1);
    const check = { body: { runId: g71(10), document: typed.document } };
    expect((await conductor.call(issuedTicketApi.checkBoarding, check)).valid).toBe(true);
  });

  it('finds a station, a train, a run and a number', async () => {
    for (const place of [' 北京西　', '北京西站', 'ｂｘｐ', 'Beijing Xi']) {
      const { stations } = await owner.call(searchApi.listStations, { query: { q: place } });
      expect(stations[0]!.code).toBe('BXP');
    }
    const date = '２０３０/6/10';
    const query = { from: ' 北京西站', to: 'ｉｏｑ', date };
    const { trains } = await owner.call(searchApi.searchTrains, { query });
    expect(trains.map(({ runId }) => runId)).toContain(g71(10));
    const { runs } = await others.operator.call(runApi.listRuns, {
      query: { date, trainNumber: ' ｇ７１' },
    });
    expect(runs.map(({ runId }) => runId)).toContain(g71(10));
    const { id, number } = named('listHolders').call.params as any;
    const params = {
      id,
      number: number.replace(/\d/g, (digit: any) => '０１２３４５６７８９'[digit]),
    };
    expect((await others.operator.call(drawApi.listHolders, { params, query: {} })).total).toBe(1);
  });
});

describe('bad input', () => {
  /** Refusals that would say nothing of the input. */
  const UNREAD = ['unauthenticated', 'forbidden', 'rate_limited'];

  /** Sends each sample's variants, and lists those that got a status outside the range. */
  async function misanswered(
    variantsOf: (sample: Sample) => [string, EncodedCall][],
    lowest = 400,
  ) {
    const wrong = await Promise.all(
      samples.map(async (sample) => {
        const lines = [];
        for (const [where, call] of variantsOf(sample)) {
          const { status, body } = await send(rightfulCaller(sample), call);
          if (status < lowest || status >= 500 || UNREAD.includes(body?.code))
            lines.push(`${sample.name} ${where}: ${status}`);
        }
        return lines;
      }),
    );
    return wrong.flat();
  }
  const inEachField =
    (value: ReturnType<typeof spelt>, only: (field: string[]) => boolean = () => true) =>
    (sample: Sample) =>
      fieldsOf(sample)
        .filter(only)
        .map((field): [string, EncodedCall] => [field.join('.'), spoil(sample, field, value)]);
  const nested = '['.repeat(2000) + ']'.repeat(2000);

  it.each([
    ['a NUL', spelt('a\0b')],
    ['a lone surrogate', { json: '"a\\ud800"', url: 'a%ED%A0%80' }],
    ['bytes that are not UTF-8', { json: '"a\uFFFD"', url: '%B2%E2' }],
    ['a long text', spelt('9'.repeat(500))],
    ['deep nesting', { json: nested, url: nested }],
  ])('refuses %s in any field of the path, the query or the body', async (_, value) => {
    expect(await misanswered(inEachField(value))).toEqual([]);
  });

  it.each(['1e999', '-1e30', '9007199254740993'])('refuses the number %s', async (number) => {
    // In a URL, these are text to look for.
    const isNotText = (field: string[]) =>
      !['q', 'initial', 'trainNumber', 'username', 'carriage', 'runId'].includes(field[1]!) ||
      field[0] === 'body';
    expect(await misanswered(inEachField({ json: number, url: number }, isNotText))).toEqual([]);
  });

  it('refuses a body that is too large, or too deep in a field that it would ignore', async () => {
    const wrong = await misanswered((sample) => {
      const { method, body, upload } = sample.endpoint;
      const call = encodeSample(sample);
      const variants: [string, EncodedCall][] = [];
      if (method !== 'GET' && !upload)
        variants.push(['size', { ...call, body: ' '.repeat(70_000) }]);
      if (body)
        variants.push(['depth', spoil(sample, ['body', 'extra'], { json: nested, url: '' })]);
      return variants;
    });
    expect(wrong).toEqual([]);
  });

  it('refuses a NUL, a huge length or an overlong value in a header', async () => {
    const lines = [
      'x-any: a\0b',
      'content-length: 99999999999999999999',
      `idempotency-key: ${'9'.repeat(2000)}`,
    ];
    for (const sample of samples) {
      const { method, path } = encodeSample(sample);
      const head = `${method} ${path} HTTP/1.1\r\nhost: test\r\nauthorization: Bearer ${rightfulCaller(sample).token}`;
      for (const line of lines) {
        const socket = connect(Number(new URL(railhead.url).port), '127.0.0.1');
        socket.write(`${head}\r\n${line}\r\n\r\n`);
        const [answer] = await once(socket, 'data');
        socket.destroy();
        expect(`${sample.name} ${answer}`).toMatch(/^\w+ HTTP\/1.1 400/);
      }
    }
  });

  // These come last, since some of the calls succeed.
  it.each([2 ** 31, '0000-01-01', '9999-12-31', '__proto__', '㍿'.repeat(30)])(
    'meets no fault with %j in any field',
    async (value) => {
      // A new password would make the other calls' password wrong.
      const keepsPassword = (field: string[]) => field[1] !== 'newPassword';
      expect(await misanswered(inEachField(spelt(value), keepsPassword), 200)).toEqual([]);
    },
  );

  it("starts from calls that the objects' owner can make", async () => {
    const undoes = ({ endpoint }: Sample) => Number(endpoint.method === 'DELETE');
    const failed = [];
    for (const sample of samples.toSorted((one, other) => undoes(one) - undoes(other))) {
      const { status, body } = await send(rightfulCaller(sample), encodeSample(sample));
      if (
        status >= 500 ||
        /^(invalid_request|unauthenticated|forbidden|not_found|unknown_\w+)$/.test(body?.code)
      ) {
        failed.push(`${sample.name} ${body.code}`);
      }
    }
    expect(failed).toEqual(['retryDeadLetter not_found', 'discardDeadLetter not_found']);
  });
});
