import { isIPv4, isIPv6 } from 'node:net';
import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';

/** Fastify takes `ip` from a forwarding header only when the peer is a trusted proxy. */
export function clientAddress({ ip, socket }: FastifyRequest): string {
  return limitedAddress(ip) ?? limitedAddress(socket.remoteAddress) ?? 'unknown';
}

/** What a client is limited by: its IPv4 address, or the /64 that one IPv6 subscriber is given. */
function limitedAddress(address = ''): string | undefined {
  if (isIPv4(address)) return address;
  if (!isIPv6(address)) return undefined;
  const withoutZone = address.replace(/%.*/, '');
  const parsed = ipaddr.process(withoutZone);
  if (parsed.kind() === 'ipv4') return parsed.toString();
  return `${ipaddr.IPv6.networkAddressFromCIDR(`${withoutZone}/64`).toString()}/64`;
}
