import { isIP } from 'node:net';
import { Cluster, Redis, type RedisOptions } from 'ioredis';
import { z } from 'zod';
import type { Settings } from '#platform';

export type RedisClient = Redis | Cluster;

const redisSettings = {
  RAILHEAD_REDIS_URL: z.url({ protocol: /^rediss?$/ }).optional(),
  RAILHEAD_REDIS_CLUSTER: z.stringbool().default(false),
};

const RETRY_MS = 250;

const NEVER_WAITING = { lazyConnect: true, enableOfflineQueue: false };

const TIMEOUTS = {
  maxRetriesPerRequest: 0,
  commandTimeout: 500,
  // Drops a connection that has gone silent, so that later batches don't each wait on it.
  socketTimeout: 2000,
};

/** Not yet connected. Nothing if the settings name no Redis. */
export function createRedisClient(settings: Settings): RedisClient | undefined {
  const { RAILHEAD_REDIS_URL: url, RAILHEAD_REDIS_CLUSTER: isCluster } =
    settings.read(redisSettings);
  if (!url) return undefined;
  if (isCluster) return clusterClient(new URL(url));
  return new Redis(url, {
    ...NEVER_WAITING,
    ...TIMEOUTS,
    tls: tlsOptions(new URL(url)),
    enableAutoPipelining: true,
    retryStrategy: () => RETRY_MS,
  });
}

/** The URL names one node, which names the rest. Its login and TLS hold for them all. */
function clusterClient(url: URL): Cluster {
  return new Cluster([url.href], {
    ...NEVER_WAITING,
    clusterRetryStrategy: () => RETRY_MS,
    redisOptions: {
      ...TIMEOUTS,
      tls: tlsOptions(url),
      username: decodeURIComponent(url.username),
      password: decodeURIComponent(url.password),
    },
  });
}

/** A cluster's nodes may be known by address alone, so certificates must match the URL's name. */
function tlsOptions({ protocol, hostname }: URL): RedisOptions['tls'] {
  if (protocol !== 'rediss:') return undefined;
  return isIP(hostname.replace(/^\[|\]$/g, '')) ? {} : { servername: hostname };
}
