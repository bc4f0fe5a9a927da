import { searchApi } from '#contracts';
import { useRailhead } from '../support/railhead.js';
import { PHONE, useBrowser } from './visitor.js';

const railhead = useRailhead();
const { newVisitor } = useBrowser(railhead);

const search = { from: '北京', to: '上海', date: '2030-06-10' };

it('filters, sorts and lists stops, and keeps the search in the URL', async () => {
  const visitor = await newVisitor();
  const { trains } = await railhead.client().call(searchApi.searchTrains, { query: search });
  await visitor.open('/trains', search);
  await visitor.see(`${trains.length} direct trains`);
  await visitor.press('Stops');
  await visitor.see(/min, leaves/);
  await visitor.checkPage();

  await visitor.tick('Hard sleeper');
  await visitor.press('Duration');
  await visitor.page.reload();
  const sleepers = trains
    .filter(({ classes }) => classes.some(({ seatClass }) => seatClass === 'hard-sleeper'))
    .sort((one, other) => one.durationMinutes - other.durationMinutes);
  await visitor.see(`${sleepers.length} direct trains`);
  const shown = await visitor.page.locator('.track b').allTextContents();
  expect(shown).toEqual(sleepers.map(({ trainNumber }) => trainNumber));
});

it('sorts and filters 300 trains', async () => {
  const visitor = await newVisitor();
  const found = await railhead.client().call(searchApi.searchTrains, { query: search });
  const trains = Array.from({ length: 300 }, (_, index) => ({
    ...found.trains[index % found.trains.length]!,
    runId: `run-${index}`,
    trainNumber: `T${index}`,
    // Each differs, in an order unlike that of the departures.
    durationMinutes: 240 + ((index * 7) % 300),
  }));
  await visitor.page.route('**/api/v1/trains?*', (route) =>
    route.fulfill({ json: { ...found, trains } }),
  );
  const shown = () => visitor.page.locator('.track b').allTextContents();
  async function seeInOrder(expected: typeof trains) {
    const numbers = expected.map(({ trainNumber }) => trainNumber);
    // The list follows a click in its own time: wait for its last row to be the right one.
    const last = `.train-row:nth-child(${numbers.length}):last-child[aria-label="${numbers.at(-1)}"]`;
    await visitor.page.locator(last).waitFor({ state: 'attached' });
    expect(await shown()).toEqual(numbers);
  }
  await visitor.open('/trains', search);
  await seeInOrder(trains.toSorted((one, other) => one.departsAt.localeCompare(other.departsAt)));

  const fastestFirst = trains.toSorted((one, other) => one.durationMinutes - other.durationMinutes);
  await visitor.press('Duration');
  await seeInOrder(fastestFirst);

  const morning = fastestFirst.filter(({ departsAt }) => /T(0[6-9]|1[01])/.test(departsAt));
  expect(morning.length).toBeLessThan(trains.length);
  await visitor.tick('06:00–12:00');
  await visitor.see(`${morning.length} direct trains`);
  await seeInOrder(morning);
  await visitor.tick('06:00–12:00');
  await seeInOrder(fastestFirst);
});

it('says in Chinese, on a phone, when a date opens and why a search failed', async () => {
  const visitor = await newVisitor({ ...PHONE, locale: 'zh-CN' });
  await visitor.open('/trains', { ...search, date: '2030-06-17' });
  await visitor.see(/6月3日周一 12:45 起售/);
  await visitor.checkPage();
  await visitor.follow('未开售 6月18日');
  await visitor.see('该日车票将于 6月4日周二 开售');
  await visitor.checkPage();
  await visitor.open('/trains', { ...search, to: '无此站' });
  await visitor.see('请从提示列表中选择。');
  await visitor.press('English');
  await visitor.see('We don’t know that station.');
  await visitor.page.context().setOffline(true);
  await visitor.see('You are offline');
  await visitor.checkPage();
});

it('can be searched by keyboard alone', async () => {
  const visitor = await newVisitor();
  const { keyboard } = visitor.page;
  await visitor.open('/');
  await visitor.page.getByRole('combobox', { name: 'From' }).focus();
  await keyboard.type('bjx');
  await visitor.page.getByRole('option', { name: '北京西' }).waitFor();
  for (const key of ['ArrowDown', 'Enter', 'Tab', 'Tab']) await keyboard.press(key);
  await keyboard.type('shenzhenbei');
  for (const key of ['Tab', 'Enter']) await keyboard.press(key);
  await visitor.see('G71');
  expect(new URL(visitor.page.url()).searchParams.get('from')).toBe('北京西');
});

it('loads under 250 KB of script, all from its own host', async () => {
  const visitor = await newVisitor();
  await visitor.open('/trains', search);
  await visitor.see('direct trains');
  const loaded = await visitor.page.evaluate(() =>
    performance.getEntriesByType('resource').map((entry) => entry.toJSON()),
  );
  expect(loaded.filter(({ name }) => !name.startsWith(railhead.url))).toEqual([]);
  const bytes = loaded
    .filter(({ name }) => name.endsWith('.js'))
    .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(250_000);
});

it("says so when a page's script does not arrive, and shows the page after a reload", async () => {
  const visitor = await newVisitor();
  await visitor.page.route('**/register-page-*.js', (route) => route.abort(), { times: 1 });
  await visitor.open('/register');
  await visitor.see('This page didn’t load');
  await visitor.press('Reload');
  await visitor.page.getByLabel('Username', { exact: true }).waitFor();
});

it('serves its page under a strict policy, but never in place of the API', async () => {
  const get = (path: string) => fetch(railhead.url + path, { headers: { accept: 'text/html' } });
  const page = await get('/orders/any');
  expect(page.headers.get('cache-control')).toBe('no-cache');
  expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'(?!.*unsafe)/);
  const script = await get(/\/assets\/[^"]+\.js/.exec(await page.text())![0]);
  expect(script.headers.get('cache-control')).toContain('immutable');
  for (const path of ['/api/v1/none', '/docs/none', '/health/none', '/assets/none.js']) {
    expect([path, (await get(path)).status]).toEqual([path, 404]);
  }
});
