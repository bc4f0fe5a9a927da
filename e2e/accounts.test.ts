import { accountApi, DAY, MINUTE, passengerApi, staffApi, userApi } from '#contracts';
import {
  addPassenger,
  PASSWORD,
  registration,
  residentId,
  signIn,
  signInAs,
  signUp,
} from './support/accounts.js';
import { newBuyers } from './support/buyers.js';
import type { Client } from './support/client.js';
import { eventually } from './support/eventually.js';
import { cancelOrder } from './support/orders.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead({
  replicas: { user: 2 },
  operator: (file) => {
    file.documentTypes = ['resident-id', 'passport'];
    file.rules = {
      ...file.rules,
      selling: { ...file.rules?.selling, maxSavedPassengers: 4 },
      rateLimits: { registrationsPerHour: 5 },
    };
  },
});

const passport = (number: string) => ({ type: 'passport' as const, number });
const tryRegister = (details: object, client = railhead.client()) =>
  client.outcome(accountApi.register, { body: registration(details) });
const tryLogIn = (login: string, password = PASSWORD, client = railhead.client()) =>
  client.outcome(accountApi.logIn, { body: { login, password } });
const expectSignedOut = (client: Client) =>
  eventually(async () => {
    expect(await client.outcome(passengerApi.listPassengers)).toBe('unauthenticated');
  });
const atOnce = <Result>(count: number, call: (index: number) => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, (_, index) => call(index)));
const countOf = (outcomes: string[], code: string) => outcomes.filter((it) => it === code).length;

describe('registering and logging in', () => {
  it('accepts what people really type, and logs in by any of the three names', async () => {
    const { accountId } = await signUp(railhead, {
      username: ' Ｔypist ',
      realName: ' 测试・𠮷用户 ',
      document: { type: 'resident-id', number: '１９０１０１ 19900101 001x' },
      phone: '+86 138-0000-０００１',
      email: 'Typist@Example.COM',
    });
    for (const login of ['TYPIST', 'typist@example.com ', '13800000001', '0086 13800000001']) {
      expect((await signIn(railhead, login)).accountId).toBe(accountId);
    }
    expect(await (await signIn(railhead, 'typist')).call(accountApi.getProfile)).toMatchObject({
      username: 'typist',
      realName: '测试·𠮷用户',
      document: { number: '19**************1X' },
      phone: '+8613800000001',
      email: 'typist@example.com',
    });
  });

  it('names what is taken or wrong', async () => {
    const { details } = await signUp(railhead);
    expect(await tryRegister({ username: details.username.toUpperCase() })).toBe('username_taken');
    expect(await tryRegister({ email: details.email })).toBe('email_taken');
    expect(await tryRegister({ phone: `+86${details.phone}` })).toBe('phone_taken');
    expect(await tryRegister({ username: details.phone })).toBe('invalid_request');
    expect(await tryRegister({ username: details.email })).toBe('invalid_request');
    expect(await tryRegister({ password: 'short' })).toBe('invalid_request');
    expect(await tryRegister({ phone: '12' })).toBe('invalid_phone');
    expect(await tryRegister({ document: residentId('1990-02-30') })).toBe('invalid_document');
    const permit = { type: 'taiwan-permit', number: '00000001' };
    expect(await tryRegister({ document: permit })).toBe('invalid_document');
    expect(await tryRegister({ document: details.document })).toBe('accepted');
  });

  it('answers an unknown name as it does a wrong password', async () => {
    expect(await tryLogIn('demo', 'wrong')).toBe('wrong_credentials');
    expect(await tryLogIn('nobody', 'wrong')).toBe('wrong_credentials');
  });

  it('allows exactly ten wrong guesses from an address, even sent at once', async () => {
    const { username } = (await signUp(railhead)).details;
    const client = railhead.client();
    const rightOnes = await atOnce(12, () => tryLogIn(username, PASSWORD, client));
    expect(countOf(rightOnes, 'accepted')).toBe(12);

    const outcomes = await atOnce(25, () => tryLogIn(username, 'wrong', client));
    expect(countOf(outcomes, 'wrong_credentials')).toBe(10);
    expect(countOf(outcomes, 'rate_limited')).toBe(15);
    const body = { login: username, password: PASSWORD };
    const { status, headers } = await client.send(accountApi.logIn, { body });
    expect([status, Math.ceil(headers['retry-after'] / 60)]).toEqual([429, 15]);
    expect(await tryLogIn(username)).toBe('accepted');

    railhead.clock.advance(15 * MINUTE);
    expect(await tryLogIn(username, PASSWORD, client)).toBe('accepted');
  });

  it("keeps to the operator's limit on registrations from an address", async () => {
    const client = railhead.client();
    const outcomes = await atOnce(9, () => tryRegister({}, client));
    expect([countOf(outcomes, 'accepted'), countOf(outcomes, 'rate_limited')]).toEqual([5, 4]);
  });
});

describe('sessions', () => {
  it('logs out one session and leaves the others', async () => {
    const first = await signUp(railhead);
    const second = await signIn(railhead, first.details.username);
    await first.call(accountApi.logOut);
    await expectSignedOut(first);
    expect(await second.outcome(accountApi.getProfile)).toBe('accepted');
  });

  it('ends the other sessions when the password changes', async () => {
    const first = await signUp(railhead);
    const { username } = first.details;
    const second = await signIn(railhead, username);
    const change = (password: string) =>
      first.outcome(accountApi.changePassword, { body: { password, newPassword: 'another one' } });
    expect(await change('wrong')).toBe('wrong_password');
    expect(await change(PASSWORD)).toBe('accepted');
    await expectSignedOut(second);
    expect(await first.outcome(accountApi.getProfile)).toBe('accepted');
    expect(await tryLogIn(username)).toBe('wrong_credentials');
    expect(await tryLogIn(username, 'another one')).toBe('accepted');
  });

  it('lets a cursor miss none of many logouts made at once', async () => {
    const buyers = await newBuyers(railhead, 40);
    let { cursor } = await railhead.internal(userApi.listRevocations, { query: {} });
    const seen = new Set<string>();
    const logouts = Promise.all(buyers.map((buyer) => buyer.call(accountApi.logOut)));
    for (let finished = false; !finished;) {
      finished = await Promise.race([
        logouts.then(() => true),
        new Promise<false>((resolve) => setImmediate(resolve, false)),
      ]);
      const answer = await railhead.internal(userApi.listRevocations, { query: { cursor } });
      cursor = answer.cursor;
      for (const { sessionId } of answer.revoked) seen.add(sessionId);
    }
    expect(seen.size).toBe(40);
  });
});

describe('passengers', () => {
  it('starts with the owner, and adds, edits and removes others', async () => {
    const buyer = await signUp(railhead);
    const { id, birthDate } = await addPassenger(buyer, residentId('2021-03-04'));
    expect(birthDate).toBe('2021-03-04');
    const edit = (body: object) => buyer.call(passengerApi.editPassenger, { params: { id }, body });
    expect(await edit({ category: 'child' })).toMatchObject({ category: 'child', birthDate });
    expect((await edit({ document: residentId('2022-01-01') })).birthDate).toBe('2022-01-01');

    const { passengers } = await buyer.call(passengerApi.listPassengers);
    expect(passengers.map((each) => each.isOwner)).toEqual([true, false]);
    const remove = (id: string) => buyer.outcome(passengerApi.removePassenger, { params: { id } });
    expect(await remove(passengers[0]!.id)).toBe('own_account');
    expect(await remove(id)).toBe('accepted');
    const body = { passengerIds: buyer.passengerIds };
    expect(await railhead.internal(userApi.findTravellers, { body })).toEqual([
      expect.objectContaining({ id: passengers[0]!.id, accountId: buyer.accountId }),
    ]);
  });

  it('refuses a repeated document and a missing or contradictory birth date', async () => {
    const buyer = await signUp(railhead);
    const add = (details: object) =>
      buyer.outcome(passengerApi.addPassenger, {
        body: { realName: 'Test Child', document: passport('TEST01'), ...details },
      });
    expect(await add({ document: buyer.details.document })).toBe('passenger_exists');
    const again = await buyer.call(passengerApi.addPassenger, { body: buyer.details });
    expect(again.id).toBe(buyer.passengerIds[0]);
    expect(await add({ category: 'child' })).toBe('invalid_birth_date');
    expect(await add({ birthDate: '2099-01-01' })).toBe('invalid_birth_date');
    expect(await add({ document: residentId(), birthDate: '2022-01-01' })).toBe(
      'invalid_birth_date',
    );
    expect(await add({ category: 'child', birthDate: '2022-01-01' })).toBe('accepted');
  });

  it("hides another account's passengers", async () => {
    const [owner, other] = await newBuyers(railhead, 2, 2);
    const params = { id: owner!.passengerIds[1]! };
    expect(await other!.outcome(passengerApi.removePassenger, { params })).toBe('not_found');
    expect(await other!.outcome(passengerApi.editPassenger, { params, body: {} })).toBe(
      'not_found',
    );
  });

  it('holds a passenger to the limit, but not a clerk', async () => {
    const fill = (client: Client) =>
      atOnce(6, (index) =>
        client.outcome(passengerApi.addPassenger, {
          body: { realName: `Test Walk-up ${index}`, document: passport(`TEST0${index}`) },
        }),
      );
    expect(countOf(await fill(await signUp(railhead)), 'too_many_passengers')).toBe(3);
    const clerk = await signInAs(railhead, 'clerk');
    expect(countOf(await fill(clerk), 'accepted')).toBe(6);
    const found = await clerk.call(passengerApi.listPassengers, { query: { q: 'walk-up 3' } });
    expect(found.total).toBe(1);
    expect((await addPassenger(clerk, passport('test03'))).id).toBe(found.passengers[0]!.id);
  });

  it('gives a document to the account that a clerk verified last', async () => {
    const document = residentId();
    const first = await signUp(railhead, { document });
    const second = await signUp(railhead, { document });
    const clerk = await signInAs(railhead, 'clerk');
    const verify = ({ details }: typeof first, shown = {}) =>
      clerk.outcome(passengerApi.verifyDocument, {
        body: { login: details.phone, realName: 'TEST OWNER', document, ...shown },
      });
    const verified = () =>
      Promise.all(
        [first, second].map(({ accountId: id }) =>
          railhead.internal(userApi.findVerifiedDocument, { params: { id } }),
        ),
      );
    const held = await railhead.internal(userApi.fingerprintDocument, { body: document });
    const none = { fingerprint: null };

    expect(await verify(first, { document: residentId() })).toBe('document_mismatch');
    expect(await verify(first, { realName: 'Test Stranger' })).toBe('document_mismatch');
    expect(await verified()).toEqual([none, none]);
    await verify(first);
    expect(await verified()).toEqual([held, none]);
    await verify(second);
    expect(await verified()).toEqual([none, held]);
    await second.call(passengerApi.editPassenger, {
      params: { id: second.passengerIds[0]! },
      body: { document: residentId() },
    });
    expect(await verified()).toEqual([none, none]);
    expect(railhead.logs()).not.toContain(document.number);
  });
});

describe('deleting an account', () => {
  const tryDelete = (client: Client, password = PASSWORD) =>
    client.outcome(accountApi.deleteAccount, { body: { password } });

  it('waits until no ticket is live, then frees its names and forgets its passengers', async () => {
    const buyer = await signUp(railhead);
    const order = await buyer.book();
    expect(await tryDelete(buyer, 'wrong')).toBe('wrong_password');
    expect(await tryDelete(buyer)).toBe('live_tickets');
    await cancelOrder(buyer, order);
    await cancelOrder(buyer, await buyer.book());

    expect(await tryDelete(buyer)).toBe('accepted');
    await expectSignedOut(buyer);
    const body = { passengerIds: buyer.passengerIds };
    expect(await railhead.internal(userApi.findTravellers, { body })).toEqual([]);
    expect(await tryLogIn(buyer.details.username)).toBe('wrong_credentials');
    expect(await tryRegister(buyer.details)).toBe('accepted');
  });

  it('refuses a booking made while it is under way', async () => {
    const buyer = await signUp(railhead);
    const deletion = tryDelete(buyer);
    const body = { passengerIds: buyer.passengerIds };
    await eventually(async () => {
      expect(await railhead.internal(userApi.findTravellers, { body })).toEqual([]);
    });
    expect(await buyer.tryBook()).toMatch(/^(unknown_passenger|unauthenticated)$/);
    expect(await deletion).toBe('accepted');
  });
});

describe('staff and sales channels', () => {
  const channelOf = async (login: string, password: string, clientKey?: string) =>
    (await railhead.client().call(accountApi.logIn, { body: { login, password, clientKey } }))
      .channel;

  it('adds and recovers staff from the command line', async () => {
    const passwordFrom = async (...words: string[]) =>
      /Password: (\S+)/.exec((await railhead.command('staff', ...words)).all)![1]!;
    const first = await passwordFrom('add', 'Hotline', '--role', 'clerk', '--channel', 'phone');
    expect(await channelOf('hotline', first)).toBe('phone');
    const session = await signIn(railhead, 'hotline', first);
    expect(await tryLogIn('hotline', await passwordFrom('reset', 'hotline'))).toBe('accepted');
    expect(await tryLogIn('hotline', first)).toBe('wrong_credentials');
    await expectSignedOut(session);
    expect(await railhead.command('staff', 'reset', 'demo')).toMatchObject({
      exitCode: 1,
      all: 'railhead: There is no such staff account',
    });
  });

  it('lets an operator make, list, disable and reset staff', async () => {
    const operator = await signInAs(railhead, 'operator');
    const { password, ...agent } = await operator.call(staffApi.createStaff, {
      body: { username: 'travel-shop', role: 'agent' },
    });
    expect(agent.channel).toBe('agent');
    expect((await operator.call(staffApi.listStaff)).staff).toContainEqual(agent);
    const session = await signIn(railhead, 'travel-shop', password);

    const disable = (id: string) =>
      operator.outcome(staffApi.editStaff, { params: { id }, body: { disabled: true } });
    expect(await disable(operator.accountId)).toBe('own_account');
    expect(await disable(agent.id)).toBe('accepted');
    await expectSignedOut(session);
    expect(await tryLogIn('travel-shop', password)).toBe('account_disabled');
    const reset = await operator.call(staffApi.resetStaff, { params: { id: agent.id } });
    expect(await tryLogIn('travel-shop', reset.password)).toBe('accepted');
  });

  it("gives a passenger a client application's channel until its key is revoked", async () => {
    const operator = await signInAs(railhead, 'operator');
    const { key, ...client } = await operator.call(staffApi.registerClient, {
      body: { name: 'Test app', channel: 'mobile' },
    });
    expect(await operator.call(staffApi.listClients)).toEqual({ clients: [client] });
    const web = await signUp(railhead);
    const { username } = web.details;
    expect(await channelOf(username, PASSWORD)).toBe('web');
    expect(await channelOf(username, PASSWORD, key)).toBe('mobile');

    const mobile = await signIn(railhead, username, PASSWORD, key);
    await operator.call(staffApi.revokeClient, { params: { id: client.id } });
    await expectSignedOut(mobile);
    await expect(channelOf(username, PASSWORD, key)).rejects.toThrow('unknown_client');
    expect(await web.outcome(accountApi.getProfile)).toBe('accepted');
  });
});

it('says so when asked for an email that it cannot send', async () => {
  const body = { email: 'nobody@example.com' };
  const outcome = await railhead.client().outcome(accountApi.requestPasswordReset, { body });
  expect(outcome).toBe('email_not_set_up');
});

it('ends a session after a day', async () => {
  const demo = await signInAs(railhead, 'demo');
  expect(demo.passengerIds).toHaveLength(5);
  railhead.clock.advance(DAY);
  await expectSignedOut(demo);
});
