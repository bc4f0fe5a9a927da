import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { jest } from '@jest/globals';
import getPort from 'get-port';
import { Client } from 'undici';
import { DEFAULT_RULES, HOUR, operatorApi, SERVICES, serviceVariable, userApi } from '#contracts';
import { AccessTokens, Clock, Settings, type RunningPart, type Session } from '#platform';
import { startGateway } from './start-gateway.js';

type Received = Pick<IncomingMessage, 'url' | 'headers'> & { body: string };

/** A real gateway on a stopped clock, before one scripted server that plays every service. */
export class GatewayRig {
  now = Date.UTC(2030, 5, 3);
  limits = DEFAULT_RULES.rateLimits;
  /** Undefined while the user service is failing. */
  revoked: Session[] | undefined = [];
  answer: (response: ServerResponse) => unknown = (response) => response.end('{}');
  readonly received: Received[] = [];
  gateway!: RunningPart;
  settings!: Settings;
  private readonly services = createServer((request, response) => this.serve(request, response));

  async start(variables = {}) {
    jest.spyOn(Clock.prototype, 'now').mockImplementation(() => this.now);
    await once(this.services.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(this.services.address() as AddressInfo).port}`;
    this.settings = new Settings({
      ...Object.fromEntries(SERVICES.map((service) => [serviceVariable(service, 'URL'), url])),
      RAILHEAD_PORT: String(await getPort({ host: '127.0.0.1' })),
      RAILHEAD_LOG_LEVEL: 'silent',
      RAILHEAD_INTERNAL_KEY: randomUUID(),
      RAILHEAD_TOKEN_SECRET: randomUUID(),
      ...variables,
    });
    this.gateway = await startGateway(this.settings);
  }

  async stop() {
    await this.gateway?.stop();
    this.services.close().closeAllConnections();
  }

  signIn(overrides: Partial<Session> = {}) {
    const session: Session = {
      accountId: randomUUID(),
      sessionId: randomUUID(),
      role: 'passenger',
      channel: 'web',
      expiresAt: this.now + HOUR,
      ...overrides,
    };
    const token = new AccessTokens(this.settings, new Clock()).sign(session);
    return { session, headers: { authorization: `Bearer ${token}` } };
  }

  /** Sends the path exactly as it is spelt. */
  async request(path: string, options: object = {}) {
    const client = new Client(`http://127.0.0.1:${this.settings.port}`);
    const { statusCode, headers, body } = await client.request({ method: 'GET', path, ...options });
    const answer = { status: statusCode, headers, body: await body.text() };
    await client.close();
    return answer;
  }

  async status(path: string, options?: object) {
    return (await this.request(path, options)).status;
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const { url = '', headers } = request;
    if (url === operatorApi.getOperator.url) {
      response.end(JSON.stringify({ classes: {}, rules: { rateLimits: this.limits } }));
    } else if (url.startsWith(userApi.listRevocations.url)) {
      const revoked = this.revoked?.map((each) => ({ ...each, until: each.expiresAt }));
      response.writeHead(revoked ? 200 : 503).end(JSON.stringify({ cursor: '1', revoked }));
    } else {
      this.received.push({ url, headers, body: await text(request) });
      await this.answer(response);
    }
  }
}
