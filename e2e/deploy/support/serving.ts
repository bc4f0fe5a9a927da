import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { SERVICES } from '#contracts';
import { freePort, type RunningProcess } from '#stack';
import { CHECKOUT } from './workshop.js';

export const answers = (url: string) => async () => (await fetch(url)).ok;

/** The web app and the API reference, each with the scripts and styles that its page names. */
export async function expectPages(url: string) {
  for (const path of ['/', '/docs']) {
    const page = await fetch(url + path, { headers: { accept: 'text/html' } });
    const files = [...(await page.text()).matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)];
    expect(files.length).toBeGreaterThan(1);
    for (const [, file] of files) {
      const answer = await fetch(new URL(file!, page.url));
      expect(answer.status).toBe(200);
      expect(answer.headers.get('content-type')).toMatch(/javascript|css/);
      expect(await answer.text()).not.toBe('');
    }
  }
}

/** Follows the README from registering to a paid ticket on the demo network. */
export async function expectSale(url: string) {
  const [, script] = /```bash\n([^`]+)```/.exec(
    await readFile(join(CHECKOUT, 'README.md'), 'utf8'),
  )!;
  const { stdout } = await execa('bash', ['-e', '-c', script!], { env: { API: `${url}/api/v1` } });
  expect(stdout).toContain("status: 'paid'");
}

export async function expectCleanStop(...processes: RunningProcess[]) {
  await Promise.all(processes.map((each) => each.stop()));
  for (const { name, exited } of processes) {
    expect({ name, code: (await exited).code }).toEqual({ name, code: 0 });
  }
}

/** Each container has a name and port 8080. Here they share loopback, and each gets a port. */
export async function loopbackPorts() {
  const ports: Record<string, number> = {};
  for (const name of ['gateway', ...SERVICES]) ports[name] = await freePort();
  return ports;
}

export function rewritten(text: string, replacements: Record<string, string>) {
  return Object.entries(replacements).reduce((each, [from, to]) => each.replaceAll(from, to), text);
}

/** A container's environment, with loopback for its own address and for those of the services. */
export async function onLoopback(
  name: string,
  environment: Record<string, string | null>,
  ports: Record<string, number>,
  servers: Record<string, string>,
) {
  const addresses = {
    ...servers,
    ...Object.fromEntries(SERVICES.map((each) => [`//${each}:8080`, `//127.0.0.1:${ports[each]}`])),
  };
  const given = Object.entries(environment).filter(([, value]) => value !== null);
  return {
    ...Object.fromEntries(given.map(([key, value]) => [key, rewritten(value!, addresses)])),
    RAILHEAD_STOP_NOTICE_SECONDS: '0',
    RAILHEAD_HOST: '127.0.0.1',
    RAILHEAD_PORT: ports[name]?.toString(),
    RAILHEAD_PUBLIC_URL: `http://127.0.0.1:${ports.gateway}`,
    RAILHEAD_METRICS_PORT: environment.RAILHEAD_METRICS_PORT ? String(await freePort()) : undefined,
  };
}
