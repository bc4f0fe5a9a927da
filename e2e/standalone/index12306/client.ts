import type { Client } from '../../support/client.js';

/** Calls as index12306's Vue client does, and checks each answer's envelope. */
export class Index12306Client {
  /** As the login gave it. */
  authorization?: string;

  constructor(private readonly client: Client) {}

  send(method: 'GET' | 'POST', path: string, input: any = {}) {
    const headers = { authorization: this.authorization, 'content-type': 'application/json' };
    return method === 'GET'
      ? this.client.request(method, `${path}?${new URLSearchParams(input).toString()}`, { headers })
      : this.client.request(method, path, { headers, body: JSON.stringify(input) });
  }

  get = (path: string, query?: object) => this.data('GET', path, query);
  post = (path: string, body: object) => this.data('POST', path, body);
  refusalOfGet = (path: string, query: object) => this.refusal('GET', path, query);
  refusalOfPost = (path: string, body: object) => this.refusal('POST', path, body);

  /** The same session, on our own API. */
  own() {
    this.client.token = this.authorization?.replace('Bearer ', '');
    return this.client;
  }

  private async data(method: 'GET' | 'POST', path: string, input?: object) {
    const { status, body } = await this.send(method, path, input);
    const { data, ...envelope } = body;
    expect({ status, ...envelope }).toEqual({
      status: 200,
      code: '0',
      message: null,
      requestId: null,
      success: true,
    });
    return data;
  }

  private async refusal(method: 'GET' | 'POST', path: string, input: object) {
    const { status, body } = await this.send(method, path, input);
    expect({ status, ...body }).toEqual({
      status: 200,
      code: expect.stringMatching(/^[AB]\d{6}$/),
      message: expect.any(String),
      data: null,
      requestId: null,
      success: false,
    });
    return body as { code: string; message: string };
  }
}

/** Where a browser goes when the client submits a payment form that has no fields. */
export function submissionOf(form: string) {
  const [, action] = /^<form method='get' [^>]*action='([^']+)'><\/form>$/.exec(decodeURI(form))!;
  return `${action}?`;
}
