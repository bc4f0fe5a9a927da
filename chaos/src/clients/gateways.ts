import { request } from 'undici';
import { encodeCall, SECOND } from '#contracts';
import type { ArgumentsOf, EncodedCall, Endpoint, OutputOf, ProblemDocument } from '#contracts';
import type { Attempt } from '../history.js';
import type { Installation } from '../installation/installation.js';

const TIMEOUT_MS = 10 * SECOND;

/** The public API, through each gateway in turn. */
export class Gateways {
  private sent = 0;

  constructor(private readonly installation: Installation) {}

  /** Never throws: a call that gets no answer is an attempt without a status. */
  async send(call: EncodedCall, token?: string): Promise<{ attempt: Attempt; body?: unknown }> {
    const { clock, gatewayUrls } = this.installation;
    const from = clock.now();
    try {
      const url = new URL(call.path, gatewayUrls[this.sent++ % gatewayUrls.length]);
      const answer = await request(url, {
        method: call.method,
        body: call.body,
        headers: { ...call.headers, ...(token && { authorization: `Bearer ${token}` }) },
        headersTimeout: TIMEOUT_MS,
        bodyTimeout: TIMEOUT_MS,
      });
      const isJson = String(answer.headers['content-type']).includes('json');
      const body = await (isJson ? answer.body.json() : answer.body.text());
      const attempt = {
        from,
        to: clock.now(),
        status: answer.statusCode,
        code: answer.statusCode >= 400 ? (body as ProblemDocument).code : undefined,
        retryAfter: answer.headers['retry-after']?.toString(),
      };
      return { attempt, body };
    } catch {
      return { attempt: { from, to: clock.now() } };
    }
  }

  /** For setting up and for looking afterwards, when anything but success is an error. */
  async call<E extends Endpoint>(
    endpoint: E,
    input: ArgumentsOf<E>,
    token?: string,
  ): Promise<OutputOf<E>> {
    const { attempt, body } = await this.send(encodeCall(endpoint, input), token);
    if (attempt.status === endpoint.status) return body as OutputOf<E>;
    throw new Error(`${endpoint.url} gave ${body ? JSON.stringify(body) : 'no answer'}`);
  }
}
