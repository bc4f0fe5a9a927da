import {
  defaultTextMapGetter,
  defaultTextMapSetter,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  type Attributes,
  type Tracer,
} from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { z } from 'zod';
import type { Cause } from '#contracts';
import type { Settings } from '../settings.js';
import type { Step } from './tracing.js';

const protocolSetting = z.enum(['http/protobuf', 'http/json']);

/** The SDK with no context manager: each span is given its parent, so promises cost no more. */
export class OtlpTracer {
  private readonly propagator = new W3CTraceContextPropagator();
  private readonly provider: BasicTracerProvider;
  private readonly tracer: Tracer;

  /** The SDK reads the other `OTEL_*` variables itself. */
  constructor(service: string, settings: Settings) {
    const given = settings.read({
      OTEL_EXPORTER_OTLP_PROTOCOL: protocolSetting.default('http/protobuf'),
      OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: protocolSetting.optional(),
    });
    const protocol = given.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? given.OTEL_EXPORTER_OTLP_PROTOCOL;
    const exporter = protocol === 'http/json' ? new JsonExporter() : new ProtobufExporter();
    this.provider = new BasicTracerProvider({
      resource: defaultResource()
        .merge(resourceFromAttributes({ 'service.name': `railhead-${service}` }))
        .merge(detectResources({ detectors: [envDetector] })),
      spanProcessors: [new BatchSpanProcessor(exporter)],
    });
    this.tracer = this.provider.getTracer('railhead');
  }

  serve(route: string, cause: Cause): Step {
    const [method, pattern] = route.split(' ');
    const attributes = { 'http.request.method': method, 'http.route': pattern };
    return this.start(route, SpanKind.SERVER, attributes, cause);
  }

  consume(topic: string, cause: Cause): Step {
    const attributes = {
      'messaging.operation.type': 'process',
      'messaging.destination.name': topic,
    };
    return this.start(`process ${topic}`, SpanKind.CONSUMER, attributes, cause);
  }

  /** Sends the spans in hand. A collector that is away loses them, and fails nothing. */
  close(): Promise<void> {
    return this.provider.shutdown().catch(() => undefined);
  }

  private start(name: string, kind: SpanKind, attributes: Attributes, parent: Cause): Step {
    const { requestId } = parent;
    const span = this.tracer.startSpan(
      name,
      { kind, attributes: { ...attributes, 'railhead.request_id': requestId } },
      this.propagator.extract(ROOT_CONTEXT, parent, defaultTextMapGetter),
    );
    const cause = { requestId };
    this.propagator.inject(trace.setSpan(ROOT_CONTEXT, span), cause, defaultTextMapSetter);
    return {
      cause,
      end(outcome) {
        const isStatus = typeof outcome === 'number';
        if (isStatus) span.setAttribute('http.response.status_code', outcome);
        if (isStatus ? outcome >= 500 : outcome === 'failed') {
          span.setStatus({ code: SpanStatusCode.ERROR });
        }
        span.end();
      },
    };
  }
}
