import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { leastEnvironment } from '../settings.fixture.js';
import { Settings } from '../settings.js';
import { Tracing } from './tracing.js';

const BUILT = new URL('../../../../dist/libs/platform/', import.meta.url).href;

// A process of its own, since Jest keeps its own registry of modules.
const SCRIPT = `
  import { createRequire } from 'node:module';
  import { Settings } from '${BUILT}index.js';
  import { Tracing } from '${BUILT}monitoring/tracing.js';
  const { cache } = createRequire('${BUILT}');
  for (const change of [{ OTEL_SDK_DISABLED: 'true' }, { OTEL_EXPORTER_OTLP_ENDPOINT: '' }, {}]) {
    const tracing = await Tracing.start('test', new Settings({ ...process.env, ...change }));
    console.log(Object.keys(cache).some((file) => file.includes('@opentelemetry/sdk')));
    tracing.tracer?.serve('GET /trains', { requestId: 'the-request' }).end(200);
    await tracing.onApplicationShutdown();
  }`;

it('loads the SDK only when switched on, and sends its last spans on stopping', async () => {
  const received: object[] = [];
  const collector = createServer(async (request, response) => {
    const { url, headers } = request;
    received.push({ url, type: headers['content-type'], body: await text(request) });
    response.end();
  });
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(collector.address() as AddressInfo).port}`;
  const env = { ...leastEnvironment(), OTEL_EXPORTER_OTLP_ENDPOINT: url };

  const { stdout } = await execa(process.execPath, ['--input-type=module', '-e', SCRIPT], {
    env,
    extendEnv: false,
  }).finally(() => collector.close());
  expect(stdout.split('\n')).toEqual(['false', 'false', 'true']);
  expect(received).toEqual([
    {
      url: '/v1/traces',
      type: 'application/x-protobuf',
      body: expect.stringMatching(/railhead-test.*GET \/trains.*the-request/s),
    },
  ]);
});

it('names an exporter that it does not have', async () => {
  const settings = new Settings({ ...leastEnvironment(), OTEL_TRACES_EXPORTER: 'zipkin' });
  await expect(Tracing.start('test', settings)).rejects.toThrow('OTEL_TRACES_EXPORTER');
});
