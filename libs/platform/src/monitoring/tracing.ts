import type { OnApplicationShutdown } from '@nestjs/common';
import { z } from 'zod';
import type { Cause } from '#contracts';
import { httpUrlSetting, type Settings } from '../settings.js';
import type { OtlpTracer } from './otlp-tracer.js';

/** A span that has started. */
export interface Step {
  /** Makes whatever it is handed on to a child of this span. */
  cause: Cause;
  end: (outcome: number | 'handled' | 'failed') => void;
}

const endpointSetting = httpUrlSetting.optional();

const switches = {
  OTEL_SDK_DISABLED: z.stringbool().default(false),
  OTEL_TRACES_EXPORTER: z.enum(['otlp', 'none']).optional(),
  OTEL_EXPORTER_OTLP_ENDPOINT: endpointSetting,
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: endpointSetting,
};

/** Holds a tracer if the settings ask for traces. If not, the SDK is never loaded. */
export class Tracing implements OnApplicationShutdown {
  constructor(readonly tracer?: OtlpTracer) {}

  static async start(service: string, settings: Settings): Promise<Tracing> {
    const given = settings.read(switches);
    const wanted =
      given.OTEL_TRACES_EXPORTER ??
      given.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ??
      given.OTEL_EXPORTER_OTLP_ENDPOINT;
    if (given.OTEL_SDK_DISABLED || wanted === undefined || wanted === 'none') return new Tracing();
    const { OtlpTracer } = await import('./otlp-tracer.js');
    return new Tracing(new OtlpTracer(service, settings));
  }

  async onApplicationShutdown(): Promise<void> {
    await this.tracer?.close();
  }
}
