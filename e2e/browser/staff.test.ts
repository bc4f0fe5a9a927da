import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContextOptions } from 'playwright-core';
import type { StaffRole } from '#contracts';
import { packFeed } from '#feed';
import { residentId, signIn, signInAs, signUp } from '../support/accounts.js';
import { g71, newBuyer } from '../support/buyers.js';
import { writeFeed } from '../support/feeds.js';
import { buy } from '../support/orders.js';
import { useRailhead } from '../support/railhead.js';
import { PHONE, useBrowser, type Visitor } from './visitor.js';

const railhead = useRailhead({
  // Pages are turned faster here than anyone would.
  operator: (file) => (file.rules.rateLimits = { accountPerSecond: 1000 }),
});
const { newVisitor } = useBrowser(railhead);

const MARKUP = '<img src=x onerror=alert(1)>';

async function atWork(role: StaffRole, path = '', options?: BrowserContextOptions) {
  const visitor = await newVisitor(options);
  await visitor.open('/sign-in', { next: `/staff${path}` });
  await visitor.signIn(role, railhead.variables.RAILHEAD_DEMO_PASSWORD);
  return visitor;
}

function seeFigure({ page }: Visitor, label: string, value: string) {
  return page
    .locator(`.figures > div:has(dt:text-is("${label}")) dd:text-is("${value}")`)
    .waitFor();
}

function menuOf({ page }: Visitor) {
  return page.getByRole('navigation', { name: 'Staff pages' }).getByRole('link');
}

async function confirm(visitor: Visitor, label: string) {
  await visitor.press(label);
  const dialog = visitor.page.getByRole('dialog');
  await dialog.getByRole('button', { name: label }).click();
  await dialog.waitFor({ state: 'detached' });
}

async function download(visitor: Visitor, label: string) {
  const [file] = await Promise.all([visitor.page.waitForEvent('download'), visitor.press(label)]);
  return readFileSync(await file.path(), 'utf8');
}

/** The red, green and blue at the top left of the picture's first carriage. */
function firstSeatColour({ page }: Visitor) {
  return page.evaluate(
    "[...document.querySelector('canvas').getContext('2d').getImageData(0, 0, 1, 1).data].slice(0, 3)",
  );
}

it('shows a window sale in the picture of its run, and refunds it from the till', async () => {
  const { number } = residentId();
  const operator = await atWork('operator', `/runs/${g71(3)}?class=second`);
  await seeFigure(operator, 'Sold', '0');
  const whenFree = await firstSeatColour(operator);

  const clerk = await atWork('clerk');
  for (const [name, station] of Object.entries({ From: 'bjx', To: '武汉' })) {
    await clerk.page.getByRole('combobox', { name }).fill(station);
    await clerk.page.keyboard.press('Tab');
  }
  await clerk.press('Find trains');
  const offer = clerk.page.getByRole('listitem').filter({ hasText: 'G71 ' });
  await offer.waitFor();
  await clerk.checkPage();
  await offer.getByRole('button', { name: 'Second class' }).click();
  await clerk.fill({ 'Full name': MARKUP, 'Document number': number });
  await clerk.press('Add passenger');
  await clerk.see(MARKUP);
  await clerk.checkPage();
  await clerk.press('Hold the seats');
  await seeFigure(operator, 'Held', '1');
  await clerk.page.reload();
  await clerk.fill({ 'Cash handed over': '６００' });
  await seeFigure(clerk, 'Change to give', '¥79.50');
  await clerk.checkPage();
  await clerk.press('Cash received');
  await seeFigure(clerk, 'In the till', '¥520.50');

  await seeFigure(operator, 'Sold', '1');
  await operator.page.getByRole('slider', { name: 'Seat' }).focus();
  await operator.see('01A · Second class · 北京西 → 武汉 Sold');
  expect(await firstSeatColour(operator)).not.toEqual(whenFree);
  await operator.page.keyboard.press('ArrowRight');
  await operator.see('01B · Second class · Free on every leg');
  await operator.checkPage();
  await operator.follow('Manifest');
  await operator.see(MARKUP);
  await operator.checkPage();
  expect(await download(operator, 'Download CSV')).toMatch(/^\uFEFF[^\uFEFF]*北京西/);

  await clerk.follow('Check a ticket');
  await clerk.fill({ 'Train number': 'g71' });
  await clerk.page.getByRole('combobox', { name: 'Run' }).selectOption(g71(3));
  await clerk.fill({ 'Document number': number });
  await clerk.press('Check the document');
  await clerk.see('Valid for this run');
  await clerk.checkPage();

  await clerk.follow('Find an order');
  await clerk.see('By order number');
  await clerk.fill({ 'Document number': number });
  await clerk.press('Find tickets');
  await clerk.see('Revoke');
  await clerk.checkPage();
  await clerk.follow('Open');
  await clerk.see('Received');
  await clerk.checkPage();
  await clerk.follow('Refund, change or print');
  await clerk.press('Refund');
  await clerk.see('Hand it over in cash');
  await clerk.press('Confirm the refund');
  await clerk.see('This order is refunded');
  await operator.follow('Seats by legs');
  await seeFigure(operator, 'Sold', '0');
});

it('blocks seats, suspends a run and cancels it, saying first what will happen', async () => {
  await buy(await newBuyer(railhead), { runId: g71(11) });
  const operator = await atWork('operator', `/runs/${g71(11)}/off-sale`, PHONE);
  await operator.press('Block seats');
  await operator.page.getByRole('combobox', { name: 'Carriage' }).selectOption('07');
  await operator.fill({ Seats: '1a，２B' });
  await operator.press('Block seats');
  await operator.see('07‑01A, 07‑02B');
  await operator.checkPage();
  await confirm(operator, 'Unblock');
  await operator.see('No seat is blocked');
  await confirm(operator, 'Suspend sales');
  await operator.see('Suspended');
  await operator.press('Cancel the run');
  await operator.see('Every ticket is refunded in full, with no fee. Seats sold: 1.');
  await operator.checkPage();
  await operator.press('Cancel the run');
  await operator.see('Cancelled');
  await operator.follow('Takings');
  expect(await download(operator, 'Ledger CSV')).toContain('936.50');
});

it('goes to a page of a long list by its number', async () => {
  const operator = await atWork('operator', '/runs', PHONE);
  await operator.fill({ 'Page number': '4' });
  await operator.page.keyboard.press('Enter');
  await operator.page.waitForURL(/page=4/);
  await operator.page.locator('.page-number [value="4"]').waitFor();
  await operator.checkPage();
});

it('verifies a document', async () => {
  const { username, realName, document } = (await signUp(railhead)).details;
  const clerk = await atWork('clerk', '/verify', PHONE);
  await clerk.fill({
    'Their username, email or phone': username,
    'Name on the document': realName,
    'Document number': document.number,
  });
  await clerk.press('Verify');
  await clerk.see(`The document of ${username} is verified`);
  await clerk.checkPage();
});

it("adds staff and a draw, and has no serious violation on any of an operator's pages", async () => {
  const operator = await atWork('operator', '/access');
  await operator.press('Add staff');
  await operator.fill({ Username: 'test-clerk' });
  await operator.press('Add staff');
  const password = await operator.page.locator('code').innerText();
  expect((await signIn(railhead, 'test-clerk', password)).token).toBeTruthy();
  await operator.follow('Number draws');
  await operator.press('Open a draw');
  await operator.fill({ Name: MARKUP });
  await operator.press('Open a draw');
  await operator.see(MARKUP);

  const names = await menuOf(operator).allInnerTexts();
  expect(names).toHaveLength(9);
  for (const name of names) {
    await menuOf(operator).filter({ hasText: name }).click();
    await operator.page.getByRole('heading', { level: 1, name }).waitFor();
    await operator.checkPage();
  }
  await operator.see('Add staff');
});

it.each([
  ['conductor', ['Runs', 'Check a ticket']],
  ['agent', ['Window sales', 'Find an order']],
] as const)('shows the role of %s only its own pages', async (role, pages) => {
  const visitor = await atWork(role, '/takings', PHONE);
  await menuOf(visitor).first().waitFor();
  expect(await menuOf(visitor).allInnerTexts()).toEqual(pages);
  expect(await visitor.page.getByText('Takings').count()).toBe(0);
});

it('imports a feed after its report, and draws its train of 71 stops', async () => {
  await buy(await signInAs(railhead, 'demo'), { runId: g71(12) });
  const calls = Array.from({ length: 71 }, (_, stop) => `S${stop} ${8 + stop}:00`);
  const feed = writeFeed(railhead, { timeZone: 'Asia/Shanghai', trains: { G9: calls } });
  const trips = [
    'trip_id,route_id,service_id,trip_short_name',
    'G9,main,daily,G9',
    'G8,main,never,G8',
  ];
  writeFileSync(join(feed, 'trips.txt'), trips.join('\n'));
  const operator = await atWork('operator', '/import');
  const upload = (bytes: Uint8Array) =>
    operator.page
      .locator('input[accept=".zip"]')
      .setInputFiles({ name: 'feed.zip', mimeType: 'application/zip', buffer: Buffer.from(bytes) });

  await upload(Buffer.from('not a zip'));
  await operator.page.getByRole('alert').filter({ hasText: 'zip' }).waitFor();
  await upload(await packFeed(feed));
  await seeFigure(operator, 'Stations', '71');
  await operator.see('trips.txt:3');
  await operator.see('Sold runs that would differ');
  await operator.checkPage();
  await confirm(operator, 'Apply');
  await operator.see('The import is in use');
  await operator.see('Sold runs that differ from the timetable');

  await operator.follow('Runs');
  await operator.follow('G9');
  await seeFigure(operator, 'Places', '1193');
  const legs = operator.page.getByRole('list', { name: 'Load of each leg' }).getByRole('listitem');
  expect(await legs.count()).toBe(70);
});
