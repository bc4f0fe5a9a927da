import { Module, type DynamicModule, type Provider, type Type } from '@nestjs/common';
import { Background } from '../background.js';
import { Clock } from '../clock.js';
import { ServiceClient } from '../http/service-client.js';
import { Log } from '../log.js';
import { Metrics } from '../metrics.js';
import { LogDigest } from '../monitoring/log-digest.js';
import { RequestLog } from '../monitoring/request-log.js';
import { Tracing } from '../monitoring/tracing.js';
import { Settings } from '../settings.js';
import { CurrentOperator } from './current-operator.js';

interface Parts {
  /** The application's own root module. */
  module: Type;
  settings: Settings;
  log: Log;
  providers?: Provider[];
  controllers?: Type[];
}

/** Wraps an application, and makes the platform's providers available to all of its modules. */
@Module({})
export class PlatformModule {
  constructor(metrics: Metrics, services: ServiceClient) {
    metrics.gauge('breaker_open', '1 while calls to a replica are cut off', ['target', 'url'], () =>
      services.breakers(),
    );
  }

  static around({ module, settings, log, providers = [], controllers }: Parts): DynamicModule {
    const all: Provider[] = [
      { provide: Settings, useValue: settings },
      { provide: Log, useValue: log },
      { provide: Tracing, useFactory: () => Tracing.start(log.service, settings) },
      Background,
      Clock,
      CurrentOperator,
      LogDigest,
      Metrics,
      RequestLog,
      ServiceClient,
      ...providers,
    ];
    const platform = {
      module: PlatformModule,
      global: true,
      providers: all,
      exports: all,
      controllers,
    };
    return { module, imports: [platform] };
  }
}
