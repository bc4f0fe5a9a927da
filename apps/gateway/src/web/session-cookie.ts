import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { accountApi, SECOND, WEB_APP_HEADER, type Endpoint, type SignedIn } from '#contracts';
import type { ServiceAnswer } from '#platform';

const NAME = 'railhead_session';

export function isFromWebApp({ headers }: FastifyRequest): boolean {
  if (headers[WEB_APP_HEADER] === undefined) return false;
  return (headers['sec-fetch-site'] ?? 'same-origin') === 'same-origin';
}

export function tokenInCookie(request: FastifyRequest): string | undefined {
  return isFromWebApp(request) ? parse(request.headers.cookie ?? '')[NAME] : undefined;
}

/** Keeps the token in a cookie, out of page scripts' reach, and tells the web app our time. */
export function answerForWebApp(
  endpoint: Endpoint,
  answer: ServiceAnswer,
  reply: FastifyReply,
  now: number,
): ServiceAnswer {
  reply.header('date', new Date(now).toUTCString());
  if (answer.status >= 400) return answer;
  if (endpoint === accountApi.logOut || endpoint === accountApi.deleteAccount) {
    setCookie(reply, '', 0);
  }
  if (endpoint !== accountApi.logIn) return answer;
  const { accessToken, ...session } = JSON.parse(answer.body.toString()) as SignedIn;
  setCookie(reply, accessToken, Date.parse(session.expiresAt) - now);
  return { ...answer, body: Buffer.from(JSON.stringify(session)) };
}

function setCookie(reply: FastifyReply, token: string, lifetime: number): void {
  const cookie = serialize(NAME, token, {
    path: '/api',
    httpOnly: true,
    sameSite: 'strict',
    // The browser's own word, which holds behind a proxy that ends TLS.
    secure: reply.request.headers.origin?.startsWith('https:'),
    maxAge: Math.floor(lifetime / SECOND),
  });
  reply.header('set-cookie', cookie);
}
