import { SERVICES } from '#contracts';
import { freePort, startStack, type Stack } from '#stack';
import { startCommand, startStandalone, type Site } from '#testkit';
import { Link } from './link.js';
import { Part } from './part.js';

const HOST = '127.0.0.1';

export interface Started {
  gatewayUrls: string[];
  parts: Part[];
  stack?: Stack;
  stop: () => Promise<void>;
}

/** Two replicas of each service and of the gateway, on PostgreSQL, Redis and Kafka. */
export async function startServices(site: Site): Promise<Started> {
  const links = new Map<string, Link>();
  const stack = await startStack({
    ...site,
    demo: true,
    host: HOST,
    port: await freePort(),
    replicas: Object.fromEntries(SERVICES.map((service) => [service, 2])),
    via: async (url) => {
      const link = await Link.to(url);
      links.set(url, link);
      return link.url;
    },
    onProgress: () => undefined,
  });
  const port = await freePort();
  const variables = { ...stack.variables, RAILHEAD_PORT: String(port) };
  const gateway = await startCommand({ ...site, variables }, 'gateway', port, ['serve', 'gateway']);
  const { postgres, redis, kafka } = stack.servers;
  return {
    gatewayUrls: [stack.url, `http://${HOST}:${port}`],
    parts: [
      ...stack.processes.map((each) => new Part(each.service, each.process, links.get(each.url))),
      new Part('gateway', gateway),
      ...Object.entries({ postgres, redis, kafka }).map(([name, each]) => new Part(name, each)),
    ],
    stack,
    stop: async () => {
      await gateway.stop();
      await stack.stop();
    },
  };
}

export async function startOneProcess(site: Site): Promise<Started> {
  const port = await freePort();
  const server = await startStandalone(site, port);
  return {
    gatewayUrls: [`http://${HOST}:${port}`],
    parts: [new Part('standalone', server)],
    stop: () => server.stop(),
  };
}
