import { z } from 'zod';
import { SECOND, type ServiceName } from '#contracts';
import { KafkaBus, Log, serveMetrics, Settings, startService, type RunningPart } from '#platform';
import { connectionOf } from '../running/connection.js';
import { DEFINITIONS } from '../running/definitions.js';
import { stopRequested } from '../running/stop-requested.js';

export async function serve(name: ServiceName | 'gateway'): Promise<void> {
  const stopping = stopRequested();
  const settings = new Settings(process.env);
  const log = new Log(name, settings.logLevel);
  const { RAILHEAD_STOP_NOTICE_SECONDS: noticeSeconds } = settings.read({
    RAILHEAD_STOP_NOTICE_SECONDS: z.coerce.number().min(0).max(600).default(5),
  });
  const running =
    name === 'gateway'
      ? await startMeteredGateway(settings)
      : await startOnKafka(name, settings, log);
  log.info('Serving', { host: settings.host, port: settings.port });
  await stopping;
  log.info('Stopping', { noticeSeconds });
  await running.stop(noticeSeconds * SECOND);
  log.info('Stopped');
}

async function startMeteredGateway(settings: Settings): Promise<RunningPart> {
  const gateway = await (await import('#gateway')).startGateway(settings);
  try {
    const stopMetrics = await serveMetrics(settings, [gateway.metrics]);
    return { ...gateway, stop: (noticeMs) => gateway.stop(noticeMs).then(stopMetrics) };
  } catch (error) {
    await gateway.stop();
    throw error;
  }
}

async function startOnKafka(name: ServiceName, settings: Settings, log: Log): Promise<RunningPart> {
  const bus = new KafkaBus(settings, log);
  const connection = connectionOf(name);
  const service = await startService(await DEFINITIONS[name](), { settings, connection, bus });
  return { ...service, stop: (noticeMs) => service.stop(noticeMs).then(() => bus.close()) };
}
