import { join } from 'node:path';
import { SERVICES } from '#contracts';
import { freePort, isServing, startProcess, startStack } from '#stack';
import type { DataFolder, RunningProcess, Stack, Variables } from '#stack';
import { Link } from './link.js';
import { Part } from './part.js';

const HOST = '127.0.0.1';

export interface Site {
  /** The script of the `railhead` command. */
  program: string;
  folder: DataFolder;
  variables: Variables;
}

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
  const port = String(await freePort());
  const variables = { ...stack.variables, RAILHEAD_PORT: port };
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

export async function startStandalone(site: Site): Promise<Started> {
  const port = String(await freePort());
  const words = ['start', '--demo', '--port', port, '--data', site.folder.path];
  const server = await startCommand(site, 'standalone', port, words);
  return {
    gatewayUrls: [`http://${HOST}:${port}`],
    parts: [new Part('standalone', server)],
    stop: () => server.stop(),
  };
}

function startCommand(
  { program, folder, variables }: Site,
  name: string,
  port: string,
  words: string[],
): Promise<RunningProcess> {
  return startProcess({
    name,
    command: process.execPath,
    args: [program, ...words],
    env: variables,
    logFile: join(folder.path, 'logs', `${name}.log`),
    isReady: async () =>
      (await isServing(`http://${HOST}:${port}`)) && (await folder.announced()) !== undefined,
  });
}
