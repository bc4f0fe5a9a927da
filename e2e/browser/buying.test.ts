import { readFile } from 'node:fs/promises';
import { MINUTE, orderApi } from '#contracts';
import { residentId, signUp } from '../support/accounts.js';
import { g71, newBuyer } from '../support/buyers.js';
import { buy, readOrder, refund, untilRemaining } from '../support/orders.js';
import { useRailhead } from '../support/railhead.js';
import { between, shrinkG71 } from '../support/small-train.js';
import { PHONE, useBrowser, type Visitor } from './visitor.js';

const railhead = useRailhead({ operator: shrinkG71 });
const { newVisitor, newPassenger } = useBrowser(railhead);

const MARKUP = '<img src=x onerror=alert(1)>';
const onDay = (day: number) => ({ from: 'BXP', to: 'IOQ', date: `2030-06-${day}` });
const bookingOf = (day: number) => ({ ...onDay(day), run: g71(day), class: 'second' });

function chooseClass({ page }: Visitor, name: RegExp, train = 'G71') {
  return page
    .getByRole('listitem', { name: train, exact: true })
    .getByRole('link', { name })
    .click();
}

it('takes a visitor from a search to a ticket, signing in on the way', async () => {
  const buyer = await signUp(railhead);
  const visitor = await newVisitor();
  const { page } = visitor;
  await visitor.open('/');
  await visitor.see('Between our busiest cities');
  await visitor.checkPage();
  await page.getByRole('combobox', { name: 'From' }).fill('szb');
  await page.getByRole('option', { name: '深圳北' }).click();
  await page.getByRole('combobox', { name: 'To' }).fill('beijingxi');
  await page.getByRole('option', { name: '北京西' }).click();
  await visitor.press('Swap the stations');
  await visitor.press('Find trains');
  await visitor.follow('Mon 10 Jun');
  await chooseClass(visitor, /Second class ¥936\.50/);
  await visitor.press('3F');
  await visitor.follow('Sign in');
  await visitor.checkPage();
  await visitor.signIn(buyer.details.username);

  await visitor.press('Add a passenger');
  await visitor.fill({ 'Full name': MARKUP, 'Document number': residentId().number });
  await visitor.checkPage();
  await visitor.press('Save');
  await page.getByRole('checkbox', { name: MARKUP, checked: true }).waitFor();
  await visitor.tick('Test Owner');
  await visitor.see('¥1,873');
  await visitor.checkPage();
  await page.getByRole('button', { name: 'Reserve and go to payment' }).dblclick();
  await visitor.see(/^9:\d\d$/);
  await visitor.checkPage();
  await visitor.pay();

  await page.getByRole('img', { name: 'Boarding code' }).nth(1).waitFor();
  await visitor.see(MARKUP);
  await visitor.checkPage();
  const { orders } = await buyer.call(orderApi.listOrders, { query: {} });
  expect(orders).toMatchObject([{ status: 'paid', total: 187_300 }]);
  const [ticket] = orders[0]!.tickets;
  expect(ticket).toMatchObject({ passenger: { realName: MARKUP }, seats: [{ seat: '03F' }] });
  await visitor.see(ticket!.departsAt.slice(11, 16));

  const [file] = await Promise.all([
    page.waitForEvent('download'),
    visitor.press('Add to calendar'),
  ]);
  const start = new Date(ticket!.departsAt).toISOString().replace(/[-:]|\.000/g, '');
  expect(await readFile(await file.path(), 'utf8')).toContain(`DTSTART:${start}`);

  for (const link of ['My trips', 'Notices']) {
    await visitor.follow(link);
    await visitor.see(MARKUP);
    await visitor.checkPage();
  }
  expect(
    await page.evaluate('document.cookie + JSON.stringify([localStorage, sessionStorage])'),
  ).toBe('[{},{}]');
});

it('makes one order when the answer is lost and the page reloaded', async () => {
  const { buyer, visitor } = await newPassenger();
  await visitor.open('/book', bookingOf(10));
  await visitor.tick('Test Owner');
  await visitor.page.route('**/api/v1/orders', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await visitor.press('Reserve and go to payment');
  await visitor.see('We can’t reach the railway.');
  await visitor.page.reload();
  await visitor.press('Reserve and go to payment');
  await visitor.see('Your seats are held');
  expect((await buyer.call(orderApi.listOrders, { query: {} })).total).toBe(1);

  await visitor.press('Cancel the order');
  await visitor.see('There is no fee');
  await visitor.press('Cancel the order');
  await visitor.see('This order is cancelled');
});

it('changes a ticket and refunds it on a phone, showing each fee first', async () => {
  const { buyer, visitor } = await newPassenger(PHONE);
  const order = await buy(buyer);
  await visitor.open(`/orders/${order.id}`);
  await visitor.press('Change');
  await visitor.press('Choose a new train');
  await visitor.see('Choose a new train and class');
  await chooseClass(visitor, /First class/);
  await visitor.see('Your old tickets-¥936.50');
  await visitor.see('To pay');
  await visitor.checkPage();
  await visitor.press('Confirm the change');
  await visitor.see(/To pay for your change to G71/);
  await visitor.see('Pay to complete your change');
  await visitor.pay();
  await visitor.see('Not valid for travel');
  expect((await readOrder(buyer, order)).tickets).toMatchObject([
    { status: 'changed' },
    { status: 'paid', seatClass: 'first' },
  ]);

  await visitor.press('Refund');
  await visitor.see(/^Fee¥[1-9]/);
  await visitor.checkPage();
  await visitor.press('Confirm the refund');
  await visitor.see('This order is refunded');
  await visitor.see(/^-¥/);
  await visitor.checkPage();
});

it('offers the waitlist for a full class, shows the place, and then the ticket', async () => {
  const holder = await newBuyer(railhead);
  const held = await buy(holder, { runId: g71(11), seatClass: 'business' });
  await untilRemaining(holder, 11, 'business', 0);
  const { visitor } = await newPassenger();
  await visitor.open('/trains', onDay(11));
  await chooseClass(visitor, /Business class.*Join the waitlist/);
  await visitor.tick('Test Owner');
  await visitor.checkPage();
  await visitor.press('Go to prepayment');
  await visitor.pay();
  await visitor.see('Number 1 in line');
  await visitor.checkPage();
  await refund(holder, held);
  await visitor.follow('See the tickets');
  await visitor.see('You’re ready to travel');
  await visitor.open('/tickets');
  await visitor.see('Business class');
  await visitor.checkPage();
});

it('offers a change of seat when no one seat is free throughout', async () => {
  for (const [seat, trip] of [
    ['01A', between(0, 3)],
    ['01C', between(7, 17)],
  ] as const) {
    const preferences = { seats: [{ carriage: '02', seat }], required: true };
    await buy(await newBuyer(railhead), {
      ...trip,
      runId: g71(12),
      seatClass: 'first',
      preferences,
    });
  }
  const { buyer, visitor } = await newPassenger();
  await untilRemaining(buyer, 12, 'first', 0);
  await visitor.open('/trains', onDay(12));
  await chooseClass(visitor, /First class.*With a seat change/);
  await visitor.see('You’ll change seats on the way');
  await visitor.tick('Test Owner');
  await visitor.press('Reserve and go to payment');
  await visitor.see(/At \p{Script=Han}+ [A-Z][a-z]+, move to Carriage 02, 01A/u);
  await visitor.checkPage();
});

it('books a journey with a transfer as one order', async () => {
  const { buyer, visitor } = await newPassenger();
  await visitor.open('/trains', { from: '石家庄', to: '南京', date: '2030-06-13' });
  await visitor.see(/to change/);
  await visitor.checkPage();
  await visitor.follow('Choose');
  await visitor.tick('Test Owner');
  await visitor.press('Reserve and go to payment');
  await visitor.see('Your seats are held');
  const { orders } = await buyer.call(orderApi.listOrders, { query: {} });
  expect(new Set(orders[0]!.tickets.map(({ runId }) => runId)).size).toBeGreaterThan(1);
});

it("prices a chosen berth, and lets it go at the server's deadline", async () => {
  const { buyer, visitor } = await newPassenger();
  await visitor.open('/trains', { from: 'BJP', to: 'HZH', date: '2030-06-13' });
  await chooseClass(visitor, /Hard sleeper/, 'Z281');
  await visitor.tick('Test Owner');
  await visitor.see('At most');
  await visitor.press(/Middle/);
  const total = await visitor.page
    .getByText(/^Total¥/)
    .locator('.amount')
    .innerText();
  await visitor.checkPage();
  await visitor.press('Reserve and go to payment');
  await visitor.see(`To pay${total}`);
  const { orders } = await buyer.call(orderApi.listOrders, { query: {} });
  expect(orders[0]!.tickets).toMatchObject([{ seats: [{ berth: 'middle' }] }]);
  railhead.clock.advance(11 * MINUTE);
  await visitor.see('This order wasn’t paid in time');
});
