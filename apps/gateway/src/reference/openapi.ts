import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiRequestBodyObject,
  type ZodOpenApiResponseObject,
} from 'zod-openapi';
import {
  groupBy,
  PROBLEMS,
  problemSchema,
  PUBLIC_ROUTES,
  type Endpoint,
  type ProblemCode,
  type PublicRoute,
} from '#contracts';

const INTRODUCTION = `Search trains, book seats and pay for them.

Sign in with \`POST /api/v1/sessions\`, and send the \`accessToken\` as a bearer token. Public
calls take one too: a search counts the seats open to the caller's sales channel.

Amounts are integers in minor units of the currency. A refusal is an RFC 9457 problem with a stable \`code\`.`;

const idempotencyHeader = z.object({
  'Idempotency-Key': z
    .string()
    .describe(
      'Unique to this request, such as a UUID. A retry with the same key is done only once',
    ),
});

export function describeApi(): object {
  const paths: ZodOpenApiPathsObject = {};
  for (const route of PUBLIC_ROUTES) {
    const path = route.endpoint.url.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [route.endpoint.method.toLowerCase()]: operationOf(route) };
  }
  return createDocument({
    openapi: '3.1.0',
    info: { title: 'Railhead API', version: '1', description: INTRODUCTION },
    tags: [...new Set(PUBLIC_ROUTES.map(({ section }) => section))].map((name) => ({ name })),
    paths,
    components: { securitySchemes: { accessToken: { type: 'http', scheme: 'bearer' } } },
  });
}

function operationOf({ section, name, endpoint }: PublicRoute): ZodOpenApiOperationObject {
  const { summary, description, access, params, query, idempotent } = endpoint;
  const roles = typeof access === 'object' ? `Needs the role ${access.join(' or ')}.` : undefined;
  return {
    operationId: name,
    tags: [section],
    summary,
    description: [description, roles].filter(Boolean).join('\n\n') || undefined,
    security: access === 'public' ? [] : [{ accessToken: [] }],
    requestParams: {
      ...(params && { path: params }),
      ...(query && { query }),
      ...(idempotent && { header: idempotencyHeader }),
    },
    requestBody: requestBodyOf(endpoint),
    responses: { [endpoint.status]: successOf(endpoint), ...refusalsByStatus(endpoint) },
  };
}

function requestBodyOf({ body, upload }: Endpoint): ZodOpenApiRequestBodyObject | undefined {
  if (body) return { required: true, content: { 'application/json': { schema: body } } };
  if (!upload) return undefined;
  return {
    description: `At most ${upload.maxBytes} bytes`,
    content: { [upload.contentType]: { schema: { type: 'string', format: 'binary' } } },
  };
}

function successOf({ status, response, produces }: Endpoint): ZodOpenApiResponseObject {
  // A schema of YAML or CSV would describe the data in it, not the text.
  const content = produces ? { [produces]: {} } : { 'application/json': { schema: response } };
  return { description: STATUS_CODES[status] ?? 'Done', content: response && content };
}

function refusalsByStatus(endpoint: Endpoint): Record<string, ZodOpenApiResponseObject> {
  const byStatus = groupBy(refusalsOf(endpoint), (code) => PROBLEMS[code][0]);
  const asPage = endpoint.produces === 'text/html' && { [endpoint.produces]: {} };
  return Object.fromEntries(
    [...byStatus].map(([status, codes]) => [
      status,
      {
        description: codes.map((code) => `\`${code}\`: ${PROBLEMS[code][1]}`).join('\n\n'),
        content: { 'application/problem+json': { schema: problemSchema }, ...asPage },
      },
    ]),
  );
}

/** Those that the endpoint lists, and those that follow from its shape. */
function refusalsOf({ method, access, params, idempotent, refusals }: Endpoint): ProblemCode[] {
  const codes: ProblemCode[] = ['invalid_request', 'rate_limited', 'overloaded', 'unavailable'];
  if (access !== 'public') codes.push('unauthenticated');
  if (typeof access === 'object') codes.push('forbidden');
  if (params) codes.push('not_found');
  if (method !== 'GET') codes.push('payload_too_large');
  if (idempotent) {
    codes.push('idempotency_key_missing', 'idempotency_key_in_use', 'idempotency_key_reused');
  }
  return [...new Set([...codes, ...(refusals ?? [])])];
}
