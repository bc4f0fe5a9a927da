import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { launchChromium } from '#testkit';
import { PASSWORD, signUp } from '../support/accounts.js';
import type { Railhead } from '../support/railhead.js';

export const PHONE = { viewport: { width: 390, height: 844 } };

/** One person's browser tab. What they look for is waited for, so finding it is an assertion. */
export class Visitor {
  /** Uncaught errors, breaches of the content security policy, and dialogs from injected script. */
  readonly faults: string[] = [];

  constructor(readonly page: Page) {
    page.setDefaultTimeout(30_000);
    page.on('pageerror', (error) => this.faults.push(error.message));
    page.on('dialog', (dialog) => this.faults.push(`A dialog said ${dialog.message()}`));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) this.faults.push(message.text());
    });
  }

  async open(path: string, query: Record<string, string> = {}) {
    await this.page.goto(`${path}?${new URLSearchParams(query)}`);
  }

  see(text: string | RegExp) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** A dialog's buttons come last in the page, so they win over those behind it. */
  press(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true }).last().click();
  }

  follow(name: string | RegExp) {
    return this.page.getByRole('link', { name, exact: true }).last().click();
  }

  tick(name: string) {
    return this.page.getByRole('checkbox', { name }).click();
  }

  async fill(fields: Record<string, string>) {
    for (const [label, text] of Object.entries(fields)) {
      await this.page.getByLabel(label, { exact: true }).last().fill(text);
    }
  }

  async signIn(login: string, password = PASSWORD) {
    await this.fill({ 'Username, email or phone': login, Password: password });
    await this.press('Sign in');
    await this.page.waitForURL(({ pathname }) => pathname !== '/sign-in');
  }

  async pay() {
    await this.press('Pay with Sandbox');
    await this.page.waitForURL(/checkouts/);
    await this.press(/^Pay /);
    await this.follow('Back to the railway');
  }

  /** The page has loaded, fits its window, and has no serious violation that axe can find. */
  async checkPage() {
    await this.page.locator('.loading').first().waitFor({ state: 'detached' });
    await this.page.evaluate(`window.axe || (() => { ${axe.source} })()`);
    const { violations } = await this.page.evaluate<axe.AxeResults>(
      "axe.run({ resultTypes: ['violations'], preload: false })",
    );
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
    expect(serious).toEqual([]);
    expect(await this.page.evaluate('document.body.scrollWidth <= innerWidth')).toBe(true);
  }
}

/** One Chromium for a test file. Each test's visitors must end without faults. */
export function useBrowser(railhead: Railhead) {
  let browser: Browser;
  const visitors: Visitor[] = [];
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(visitors.splice(0).flatMap(({ faults }) => faults)).toEqual([]);
  });
  afterAll(() => browser.close());

  async function newVisitor(options: BrowserContextOptions = {}) {
    const page = await browser.newPage({
      baseURL: railhead.url,
      locale: 'en-GB',
      // Times must follow the station, wherever the passenger is.
      timezoneId: 'America/Los_Angeles',
      viewport: { width: 1440, height: 900 },
      ...options,
    });
    const visitor = new Visitor(page);
    visitors.push(visitor);
    return visitor;
  }

  /** A new account, signed in both in a browser and through the API. */
  async function newPassenger(options?: BrowserContextOptions) {
    const buyer = await signUp(railhead);
    const visitor = await newVisitor(options);
    await visitor.open('/sign-in');
    await visitor.signIn(buyer.details.username);
    return { buyer, visitor };
  }

  return { newVisitor, newPassenger };
}
