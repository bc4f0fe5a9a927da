import type { Type } from '@nestjs/common';
import { Background } from '../background.js';
import { openDatabase, type Connection, type Schema } from '../database/data-source.js';
import { Database } from '../database/database.js';
import { Bus } from '../events/bus.js';
import { DeadLetters } from '../events/dead-letters.js';
import { EventGauges } from '../events/event-gauges.js';
import { Handover } from '../events/handover.js';
import { InboxController } from '../events/inbox.controller.js';
import { Inbox } from '../events/inbox.js';
import { OutboxRelay } from '../events/outbox-relay.js';
import { Outbox } from '../events/outbox.js';
import { ActionLog } from '../http/action-log.js';
import { BundleController } from '../http/bundle.controller.js';
import { Drain } from '../http/drain.js';
import { createHttpApplication } from '../http/http-application.js';
import { requireInternalKey } from '../http/internal-key.js';
import { ServiceClient } from '../http/service-client.js';
import { watchServiceRequests } from '../http/watch-requests.js';
import { Log } from '../log.js';
import { Metrics } from '../metrics.js';
import type { Settings } from '../settings.js';
import { PlatformModule } from './platform.module.js';
import { SERVICE_NAME } from './service-name.js';
import { StatusController } from './status.controller.js';

export interface ServiceDefinition extends Schema {
  module: Type;
}

/** All that differs between standalone and services. */
interface Surroundings {
  settings: Settings;
  connection: Connection;
  bus: Bus;
}

export interface Running {
  /** Finishes the requests and events in hand first. */
  stop: () => Promise<void>;
}

export interface RunningPart extends Running {
  metrics: Metrics;
  /** Serves on for `noticeMs`, not ready, so that its callers can move to other replicas. */
  stop: (noticeMs?: number) => Promise<void>;
}

// The gateway applies each route's own, lower, limit.
const BODY_LIMIT = 256 * 1024 * 1024;

export async function startService(
  definition: ServiceDefinition,
  { settings, connection, bus }: Surroundings,
): Promise<RunningPart> {
  const database = await openDatabase(definition, connection, settings.demo);
  const module = PlatformModule.around({
    module: definition.module,
    settings,
    log: new Log(definition.name, settings.logLevel),
    providers: [
      { provide: SERVICE_NAME, useValue: definition.name },
      { provide: Database, useValue: database },
      { provide: Bus, useValue: bus },
      ActionLog,
      DeadLetters,
      EventGauges,
      Handover,
      Inbox,
      Outbox,
      OutboxRelay,
    ],
    controllers: [BundleController, InboxController, StatusController],
  });
  const application = await createHttpApplication(module, { bodyLimit: BODY_LIMIT });
  const fastify = application.getHttpAdapter().getInstance();
  watchServiceRequests(application, fastify);
  const drain = new Drain(fastify);
  fastify.addHook('onRequest', requireInternalKey(settings.acceptedInternalKeys));
  const { subscriber } = application.get(Inbox);
  application.connectMicroservice({ strategy: subscriber });
  await application.listen(settings.port, settings.host);
  await application.startAllMicroservices();

  return {
    metrics: application.get(Metrics),
    async stop(noticeMs = 0) {
      await Promise.all([drain.run(noticeMs), subscriber.close()]);
      await application.get(Background).stop();
      await application.close();
      await application.get(ServiceClient).close();
      await database.close();
    },
  };
}
