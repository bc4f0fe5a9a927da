import { randomUUID } from 'node:crypto';
import { accountApi, HOUR, inboxApi, MINUTE, noticeApi, noticeRaised } from '#contracts';
import type { NoticeRaised } from '#contracts';
import { addPassenger, PASSWORD, signIn, signUp } from './support/accounts.js';
import { eventually } from './support/eventually.js';
import { useMailServer } from './support/mail-server.js';
import { buy, cancelOrder, refund } from './support/orders.js';
import { useRailhead } from './support/railhead.js';

const mail = await useMailServer();
const railhead = useRailhead({ variables: mail.variables, replicas: { user: 2 } });

async function tokenSentTo(email: string, page: string) {
  const { text } = await mail.next(email);
  const [link, token] = /^http\S+$/m.exec(text)![0].split('#');
  expect(link).toBe(`${railhead.url}/${page}`);
  return token!;
}

const verify = (token: string) =>
  railhead.client().outcome(accountApi.verifyEmail, { body: { token } });

async function verifiedAccount(language: 'en' | 'zh' = 'en') {
  const account = await signUp(railhead, { language });
  await verify(await tokenSentTo(account.details.email, 'verify-email'));
  return account;
}

function cancellation(accountId: string): NoticeRaised {
  return {
    id: randomUUID(),
    accountId,
    facts: {
      kind: 'run-cancelled',
      orderId: randomUUID(),
      trainNumber: 'G71',
      from: { code: 'BXP', name: '北京西', timeZone: 'Asia/Shanghai' },
      to: { code: 'IOQ', name: '深圳北', timeZone: 'Asia/Shanghai' },
      departsAt: '2030-06-10T08:00:00+08:00',
    },
  };
}

const raise = (...body: NoticeRaised[]) =>
  railhead.internal(inboxApi('user').deliverEvents, { params: { topic: noticeRaised.name }, body });

describe('notices', () => {
  it('tells of issued tickets in one email and of a refund, but not of an unpaid order', async () => {
    const account = await verifiedAccount();
    await addPassenger(account);
    await cancelOrder(account, await account.book());
    const order = await buy(account, { party: 2 });
    const issued = await mail.next(account.details.email);
    expect(issued.subject).toBe('Your ticket is issued');
    expect(issued.text).toMatch(
      /Test Owner: G71 from 北京西 to 深圳北, leaving 2030-06-10 .*, seat/,
    );
    expect(issued.text).toContain('Test Passenger: G71');

    const { amount } = await refund(account, order, [order.tickets[0]!]);
    const { text } = await mail.next(account.details.email);
    expect(text).toContain(`refunded ${(amount / 100).toFixed(2)} CNY`);
    const { notices } = await account.call(noticeApi.listNotices);
    expect(notices.map(({ facts }) => facts)).toMatchObject([
      { kind: 'refund-paid', orderId: order.id, amount },
      { kind: 'ticket-issued', orderId: order.id },
      { kind: 'ticket-issued', orderId: order.id },
    ]);
  });

  it('stores and emails a repeated event once, and drops one for an unknown account', async () => {
    const account = await verifiedAccount('zh');
    const { email } = account.details;
    const event = cancellation(account.accountId);
    await Promise.all([raise(event, event, cancellation(randomUUID())), raise(event)]);

    const { notices } = await account.call(noticeApi.listNotices);
    expect(notices.map(({ facts }) => facts)).toEqual([event.facts]);
    expect(await mail.next(email)).toMatchObject({
      subject: '列车停运',
      text: '2030-06-10 08:00 开，北京西至深圳北的 G71 次列车已停运，已付票款将全额退还。',
    });
    await raise(event);
    await verifiedAccount();
    expect(mail.waiting(email)).toEqual([]);
  });

  it('emails no notice to an address that is not verified', async () => {
    const account = await signUp(railhead);
    await mail.next(account.details.email);
    await raise(cancellation(account.accountId));
    await verifiedAccount();
    expect((await account.call(noticeApi.listNotices)).total).toBe(1);
    expect(mail.waiting(account.details.email)).toEqual([]);
  });

  it('tries again after a passing refusal, but not for an unknown recipient', async () => {
    const accounts = await Promise.all([verifiedAccount(), verifiedAccount()]);
    const [busy, gone] = accounts.map(({ details }) => details.email) as [string, string];
    mail.refusing.set(busy, 451).set(gone, 550);
    await raise(...accounts.map(({ accountId }) => cancellation(accountId)));
    await eventually(() => expect(railhead.logs()).toMatch(/an email; giving up/));
    await eventually(() => expect(mail.refused).toContain(busy));

    mail.refusing.clear();
    railhead.clock.advance(MINUTE);
    expect((await mail.next(busy)).subject).toBe('Your train is cancelled');
    expect(mail.waiting(gone)).toEqual([]);
  });
});

describe('emailed links', () => {
  const requestReset = (email: string) =>
    railhead.client().outcome(accountApi.requestPasswordReset, { body: { email } });
  const reset = (token: string) =>
    railhead
      .client()
      .outcome(accountApi.resetPassword, { body: { token, newPassword: 'a new password' } });

  async function resetToken(email: string) {
    await requestReset(email);
    return tokenSentTo(email, 'reset-password');
  }

  it('verifies an address once, and only the address that the link went to', async () => {
    const account = await signUp(railhead);
    const stale = await tokenSentTo(account.details.email, 'verify-email');
    const email = 'moved@example.com';
    await account.call(accountApi.editProfile, { body: { password: PASSWORD, email } });
    expect(await verify(stale)).toBe('invalid_link');

    await tokenSentTo(email, 'verify-email');
    await account.call(accountApi.requestEmailVerification);
    const token = await tokenSentTo(email, 'verify-email');
    expect(await reset(token)).toBe('invalid_link');
    expect([await verify(token), await verify(token)]).toEqual(['accepted', 'invalid_link']);
    expect(await account.call(accountApi.getProfile)).toMatchObject({ email, emailVerified: true });
  });

  it('resets a password once, ending every session and every other link', async () => {
    const account = await verifiedAccount();
    const { email } = account.details;
    const [older, token] = [await resetToken(email), await resetToken(email)];
    const outcomes = await Promise.all([reset(token), reset(token), reset(token)]);
    expect(outcomes.sort()).toEqual(['accepted', 'invalid_link', 'invalid_link']);
    expect(await reset(older)).toBe('invalid_link');
    expect(await account.outcome(accountApi.getProfile)).toBe('unauthenticated');
    expect((await signIn(railhead, email, 'a new password')).accountId).toBe(account.accountId);
    expect(railhead.logs()).not.toContain(token);
  });

  it('lets a reset link expire', async () => {
    const token = await resetToken((await verifiedAccount()).details.email);
    railhead.clock.advance(HOUR);
    expect(await reset(token)).toBe('invalid_link');
  });

  it('answers and limits requests alike for known and unknown addresses', async () => {
    for (const email of [(await verifiedAccount()).details.email, 'nobody@example.com']) {
      const outcomes = await Promise.all(Array.from({ length: 6 }, () => requestReset(email)));
      expect(outcomes.sort()).toEqual([...Array(5).fill('accepted'), 'rate_limited']);
    }
    await verifiedAccount();
    expect(mail.waiting('nobody@example.com')).toEqual([]);
  });
});
