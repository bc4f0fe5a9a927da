import type { Browser } from 'playwright-core';
import which from 'which';

/** The `chromium` on the PATH. Playwright is slow to load, so only those who call this load it. */
export async function launchChromium(): Promise<Browser> {
  const { chromium } = await import('playwright-core');
  const executablePath = await which('chromium');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
