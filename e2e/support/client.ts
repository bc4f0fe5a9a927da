import { randomInt, randomUUID } from 'node:crypto';
import { request } from 'undici';
import { encodeCall, type ArgumentsOf, type Endpoint, type OutputOf } from '#contracts';

type Arguments<E> = Omit<ArgumentsOf<E>, 'idempotencyKey'> & { idempotencyKey?: string };

export interface Answer {
  status: number;
  headers: Record<string, any>;
  body: any;
}

/** One user of the API. The tests act as a proxy, so each has an address and limits of its own. */
export class Client {
  address = `10.${randomInt(256)}.${randomInt(256)}.${randomInt(256)}`;

  constructor(
    private readonly url: string,
    public token?: string,
  ) {}

  /** Any request, for what the endpoints' types would not allow. `path` may be a whole URL. */
  async request(method: string, path: string, { headers = {}, body }: any = {}): Promise<Answer> {
    const answer = await request(new URL(path, this.url).href, {
      method,
      body,
      headers: {
        'x-forwarded-for': this.address,
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...headers,
      },
    });
    const text = await answer.body.text();
    const isJson = String(answer.headers['content-type']).includes('json');
    return {
      status: answer.statusCode,
      headers: answer.headers,
      body: isJson ? JSON.parse(text) : text || undefined,
    };
  }

  send<E extends Endpoint>(endpoint: E, input?: Arguments<E>): Promise<Answer> {
    const idempotencyKey = endpoint.idempotent && randomUUID();
    const { method, path, ...rest } = encodeCall(endpoint, { idempotencyKey, ...input });
    return this.request(method, path, rest);
  }

  /** Expects success, and checks the answer against the contract. */
  async call<E extends Endpoint>(endpoint: E, input?: Arguments<E>): Promise<OutputOf<E>> {
    const { status, body } = await this.send(endpoint, input);
    if (status !== endpoint.status) {
      throw new Error(`${endpoint.method} ${endpoint.url}: ${status} ${JSON.stringify(body)}`);
    }
    if (endpoint.response) expect(endpoint.response.parse(body)).toEqual(body);
    return body;
  }

  /** The code of the refusal, or "accepted". */
  async outcome<E extends Endpoint>(endpoint: E, input?: Arguments<E>): Promise<string> {
    const { status, body } = await this.send(endpoint, input);
    return status < 400 ? 'accepted' : body.code;
  }
}
