import { once } from 'node:events';
import { createServer } from 'node:http';
import { AggregatorRegistry } from 'prom-client';
import type { Metrics } from '../metrics.js';
import { portSetting, type Settings } from '../settings.js';

/** Serves these parts' metrics as one page, on a port of its own, if the settings give one. */
export async function serveMetrics(settings: Settings, parts: Metrics[]): Promise<() => void> {
  const { RAILHEAD_METRICS_PORT: port } = settings.read({
    RAILHEAD_METRICS_PORT: portSetting
      .refine((given) => given !== settings.port, 'must differ from the public port')
      .optional(),
  });
  if (port === undefined) return () => undefined;

  const server = createServer((request, response) => {
    if (request.url !== '/metrics') {
      response.writeHead(404).end();
      return;
    }
    pageOf(parts).then(
      (page) => response.setHeader('content-type', 'text/plain; version=0.0.4').end(page),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(port, settings.host), 'listening');
  return () => server.close().closeAllConnections();
}

async function pageOf(parts: Metrics[]): Promise<string> {
  const values = await Promise.all(parts.map(({ registry }) => registry.getMetricsAsJSON()));
  return AggregatorRegistry.aggregate(values).metrics();
}
