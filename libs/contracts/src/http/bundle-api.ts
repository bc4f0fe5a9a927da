import { z } from 'zod';
import type { ServiceName } from '../services.js';
import { defineApi } from './endpoint.js';

/** A request as the gateway passes it on. Its endpoint validates it when it is unpacked. */
export interface BundledCall {
  /** The endpoint's method and URL pattern. */
  route: string;
  url: string;
  params: unknown;
  query: unknown;
  headers: Record<string, string>;
  body: string | undefined;
}

const bundleEndpoints = {
  callBundle: {
    method: 'POST',
    path: '/bundles',
    access: 'internal',
    summary: 'Make several calls to `bundled` endpoints at once, starting them in order',
    upload: { contentType: 'application/json', maxBytes: Infinity },
    response: z
      .custom<Uint8Array>()
      .describe("Lines of JSON: the calls' statuses, then the body of each. A page is a string"),
    produces: 'text/plain',
  },
} as const;

/** Every service serves this. */
export function bundleApi(
  service: ServiceName,
): ReturnType<typeof defineApi<typeof bundleEndpoints>> {
  return defineApi(service, bundleEndpoints);
}
