import type { FastifyReply } from 'fastify';
import type { ServiceAnswer } from '#platform';

const HEADERS = [
  'content-type',
  'content-disposition',
  'content-security-policy',
  'location',
  'retry-after',
  'www-authenticate',
];

/** For a page that states no policy of its own: it may style itself and post its own forms. */
const PAGE_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

export function sendAnswer(reply: FastifyReply, { status, headers, body }: ServiceAnswer): void {
  if (headers['content-type']?.startsWith('text/html')) {
    reply.header('content-security-policy', PAGE_POLICY);
  }
  for (const name of HEADERS) {
    if (headers[name] !== undefined) reply.header(name, headers[name]);
  }
  reply.code(status).send(body.length > 0 ? body : undefined);
}
