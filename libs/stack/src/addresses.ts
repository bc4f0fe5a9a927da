import { SERVICES, serviceVariable, type ServiceName } from '#contracts';
import type { Variables } from './data-folder.js';
import { freePort, LOOPBACK } from './processes/free-port.js';

export interface GatewayAddress {
  host: string;
  port: number;
}

interface Addresses {
  replicas: { service: ServiceName; url: string; variables: Variables }[];
  /** What every process needs to find the others. */
  shared: Variables;
  /** What the gateway needs besides. */
  gateway: Variables;
  gatewayUrl: string;
}

/** Gives each replica of each service a free loopback port. */
export async function planAddresses(
  { host, port }: GatewayAddress,
  replicaCounts: Partial<Record<ServiceName, number>> = {},
  via: (url: string) => Promise<string> = (url) => Promise.resolve(url),
): Promise<Addresses> {
  const gatewayUrl = `http://${reachableName(host)}:${port}`;
  const shared: Variables = { RAILHEAD_PUBLIC_URL: process.env.RAILHEAD_PUBLIC_URL ?? gatewayUrl };
  const replicas: Addresses['replicas'] = [];
  for (const service of SERVICES) {
    const ports = await Promise.all(Array.from({ length: replicaCounts[service] ?? 1 }, freePort));
    const ofService = ports.map((each) => ({
      service,
      url: `http://${LOOPBACK}:${each}`,
      variables: { RAILHEAD_HOST: LOOPBACK, RAILHEAD_PORT: String(each) },
    }));
    const urls = await Promise.all(ofService.map(({ url }) => via(url)));
    shared[serviceVariable(service, 'URL')] = urls.join();
    replicas.push(...ofService);
  }
  const gateway = { RAILHEAD_HOST: host, RAILHEAD_PORT: String(port) };
  return { replicas, shared, gateway, gatewayUrl };
}

function reachableName(host: string): string {
  if (host === '0.0.0.0' || host === '::') return LOOPBACK;
  return host.includes(':') ? `[${host}]` : host;
}
