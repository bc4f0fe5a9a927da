import getPort from 'get-port';
import { Metrics } from '../metrics.js';
import { leastEnvironment } from '../settings.fixture.js';
import { Settings } from '../settings.js';
import { serveMetrics } from './metrics-port.js';

const withPort = (port: number) =>
  new Settings({ ...leastEnvironment(), RAILHEAD_METRICS_PORT: String(port) });

it('serves several parts as one page, without a gauge that cannot be read', async () => {
  const parts = [new Metrics(), new Metrics()];
  for (const part of parts) {
    part.counter('sold_total', 'Sold').inc(2);
    part.histogram('size', 'Size', [4]).observe(3);
    part.gauge('open', 'Open', ['target'], () => [[{ target: 'pay' }, 1]]);
    part.gauge('away', 'Away', ['service'], () => Promise.reject(new Error('No database')));
  }
  const port = await getPort({ host: '127.0.0.1' });
  const stop = await serveMetrics(withPort(port), parts);
  const page = await fetch(`http://127.0.0.1:${port}/metrics`)
    .then((answer) => answer.text())
    .finally(stop);
  expect(page.match(/^\w.*/gm)).toEqual([
    'railhead_sold_total 4',
    'railhead_size_bucket{le="4"} 2',
    'railhead_size_bucket{le="+Inf"} 2',
    'railhead_size_sum 6',
    'railhead_size_count 2',
    'railhead_open{target="pay"} 1',
  ]);
});

it('refuses the public port', async () => {
  await expect(serveMetrics(withPort(8080), [])).rejects.toThrow('RAILHEAD_METRICS_PORT: must');
});
