import type { Page } from 'playwright-core';
import { orderApi, type WebPage } from '#contracts';
import { launchChromium } from '#testkit';
import { itemAt } from '#timetable';
import { daysAhead } from '../scenarios/demand.js';
import { tripOn } from './network.js';
import { BUSY_DAY, FREE_DAY, type Scene } from './scene.js';
import type { Timings } from './timings.js';
import type { User } from './user.js';

/** Who opens a page, and its address where that is more than its route. */
type Visit = [user: User, address?: string];

const IS_SHOWN = `document.querySelector('main:not(:has(.loading)) :is(h1, [role=alert])')`;
const FAILURE = /There is no such page|This page didn’t load/;

/** Each page once, from asking for its address until nothing in it is still loading. */
export async function walkPages(baseURL: string, scene: Scene, timings: Timings): Promise<void> {
  const visits = Object.entries(await visitsIn(scene));
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ baseURL, locale: 'en-GB', bypassCSP: true });
    // Untimed: it starts the browser's processes and caches the scripts that all pages share.
    await show(page, '/');
    for (const [route, [user, address = route]] of visits) {
      await page.setExtraHTTPHeaders(user.credentials);
      await timings.time(`page ${route}`, () => show(page, address));
      await requireContent(page, address);
    }
  } finally {
    await browser.close();
  }
}

async function show(page: Page, address: string): Promise<void> {
  await page.goto(address, { waitUntil: 'commit' });
  await page.waitForFunction(IS_SHOWN);
}

/** A refusal, an error page or a redirection is quick, and is not the page. */
async function requireContent(page: Page, address: string): Promise<void> {
  const failures = page.locator('main [role=alert]').or(page.locator('h1', { hasText: FAILURE }));
  const texts = await failures.allInnerTexts();
  if (texts.length > 0 || !page.url().endsWith(address)) {
    throw new Error(`${address} ended at ${page.url()} ${texts.join(' ')}`);
  }
}

/** Its type makes the build fail if a page is left out. */
async function visitsIn(scene: Scene): Promise<Record<WebPage, Visit> & Record<string, Visit>> {
  const { visitor, operator, clerk, regular, party, lastInLine, train } = scene;
  const order = itemAt((await party.user.call(orderApi.listOrders, { query: {} })).orders, 0);
  const { from, to } = itemAt(order.tickets, 0);
  const tickets = order.tickets.map(({ id }) => id).join();
  const busy = tripOn(train, BUSY_DAY);
  const chosen = (
    day: number,
    seatClass: string,
    stops = `from=${busy.from}&to=${busy.to}`,
  ): string => `run=${tripOn(train, day).runId}&${stops}&date=${daysAhead(day)}&class=${seatClass}`;
  const later = chosen(FREE_DAY, 'second', `from=${from.code}&to=${to.code}`);
  const everyone = party.passengerIds.map((id) => `passenger=${id}`).join('&');
  const [date, run] = [`date=${daysAhead(BUSY_DAY)}`, `/staff/runs/${busy.runId}`];
  return {
    '/': [visitor],
    '/trains': [visitor, `/trains?from=S0&to=S4&${date}`],
    '/trains, with transfers': [visitor, `/trains?from=S4&to=S63&${date}&transfers=1`],
    '/sign-in': [visitor],
    '/register': [visitor],
    '/reset-password': [visitor],
    '/verify-email': [visitor],
    '/terms': [visitor],
    '/book': [party.user, `/book?${chosen(FREE_DAY, 'second')}&${everyone}`],
    '/book/waitlist': [party.user, `/book/waitlist?${chosen(BUSY_DAY, 'first')}`],
    '/book/change': [party.user, `/book/change?${later}&order=${order.id}&tickets=${tickets}`],
    '/orders/:id': [party.user, `/orders/${order.id}`],
    '/passengers': [party.user],
    '/waitlist': [lastInLine.user],
    '/orders': [regular.user],
    '/tickets': [regular.user],
    '/notices': [regular.user],
    '/draws': [regular.user],
    '/account': [regular.user],
    '/staff/window': [clerk],
    '/staff/verify': [clerk],
    '/staff/boarding': [clerk],
    '/staff/runs': [operator, `/staff/runs?${date}`],
    '/staff/runs/:id': [operator, run],
    '/staff/runs/:id/off-sale': [operator, `${run}/off-sale`],
    '/staff/runs/:id/manifest': [operator, `${run}/manifest`],
    '/staff/orders': [operator],
    '/staff/orders/:id': [operator, `/staff/orders/${order.id}`],
    '/staff/takings': [operator],
    '/staff/recovery': [operator],
    '/staff/import': [operator],
    '/staff/draws': [operator],
    '/staff/access': [operator],
    '/staff/log': [operator],
  };
}
