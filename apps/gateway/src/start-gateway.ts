import { z } from 'zod';
import {
  Background,
  createHttpApplication,
  Drain,
  listSetting,
  Log,
  Metrics,
  PlatformModule,
  ServiceClient,
  watchPublicRequests,
  type RunningPart,
  type Settings,
} from '#platform';
import { BODY_LIMIT, HEADERS_TIMEOUT_MS, UPLOAD_TIMEOUT_MS } from './admission/request-bounds.js';
import { GatewayModule } from './gateway.module.js';

const proxySetting = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], {
  error: 'must list addresses or ranges, such as 10.0.0.0/8',
});

export async function startGateway(settings: Settings): Promise<RunningPart> {
  const { RAILHEAD_TRUSTED_PROXIES: proxies } = settings.read({
    RAILHEAD_TRUSTED_PROXIES: listSetting.pipe(z.array(proxySetting)).optional(),
  });
  const log = new Log('gateway', settings.logLevel);
  const application = await createHttpApplication(
    PlatformModule.around({ module: GatewayModule, settings, log }),
    { bodyLimit: BODY_LIMIT, trustProxy: proxies, requestTimeout: UPLOAD_TIMEOUT_MS },
  );
  const fastify = application.getHttpAdapter().getInstance();
  fastify.server.headersTimeout = HEADERS_TIMEOUT_MS;
  watchPublicRequests(application, fastify);
  const drain = new Drain(fastify);
  fastify.addHook('onRequest', (_request, reply, next) => {
    reply.header('x-content-type-options', 'nosniff').header('cache-control', 'no-store');
    next();
  });

  const stop = async (noticeMs = 0): Promise<void> => {
    await drain.run(noticeMs);
    // Together, so that a poll of a stalled service can't hold up the stop.
    await Promise.all([application.get(Background).stop(), application.get(ServiceClient).close()]);
    await application.close();
  };
  try {
    await application.listen(settings.port, settings.host);
  } catch (error) {
    await stop();
    throw error;
  }
  return { stop, metrics: application.get(Metrics) };
}
