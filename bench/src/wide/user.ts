import { randomUUID } from 'node:crypto';
import { request } from 'undici';
import { accountApi, encodeCall, payApi, PUBLIC_ROUTES, sandboxApi } from '#contracts';
import type { ArgumentsOf, CallArguments, Endpoint, OutputOf, ProblemCode } from '#contracts';
import { outputIn, type ServiceAnswer } from '#platform';
import { nextAddress } from '../load/requests.js';
import type { Timings } from './timings.js';

type Arguments<E> = Omit<ArgumentsOf<E>, 'idempotencyKey'>;
type Payable = (typeof payApi)['payOrder' | 'payChange' | 'payWaitlistRequest'];

const NAMES = new Map(PUBLIC_ROUTES.map(({ endpoint, name }) => [endpoint, name]));

/** Somebody who calls the gateway. Given timings, each call is timed under its endpoint's name. */
export class User {
  constructor(
    private readonly url: string,
    private readonly token?: string,
    private readonly timings?: Timings,
  ) {}

  get credentials(): Record<string, string> {
    return this.token ? { authorization: `Bearer ${this.token}` } : {};
  }

  timedIn(timings: Timings): User {
    return new User(this.url, this.token, timings);
  }

  withToken(token: string): User {
    return new User(this.url, token, this.timings);
  }

  async logIn(login: string, password: string): Promise<User> {
    const { accessToken } = await this.call(accountApi.logIn, { body: { login, password } });
    return this.withToken(accessToken);
  }

  /** A `variant` is timed apart from the endpoint's other calls. */
  async call<E extends Endpoint>(
    endpoint: E,
    input: Arguments<E>,
    variant?: string,
  ): Promise<OutputOf<E>> {
    return outputIn(endpoint, await this.send(endpoint, input, variant)) as OutputOf<E>;
  }

  async beRefused<E extends Endpoint>(
    endpoint: E,
    input: Arguments<E>,
    code: ProblemCode,
  ): Promise<void> {
    const answer = (await this.send(endpoint, input)).body.toString();
    if (!answer.includes(`"${code}"`)) throw new Error(`${endpoint.url} answered ${answer}`);
  }

  async openCheckout(endpoint: Payable, id: string): Promise<{ params: { token: string } }> {
    const payment = await this.call(endpoint, { params: { id }, body: { provider: 'sandbox' } });
    return { params: { token: String(payment.checkoutUrl).replace(/.*\//, '') } };
  }

  async pay(endpoint: Payable, id: string): Promise<void> {
    await this.call(sandboxApi.payInSandbox, await this.openCheckout(endpoint, id));
  }

  private send(endpoint: Endpoint, input: CallArguments, variant?: string): Promise<ServiceAnswer> {
    const idempotencyKey = endpoint.idempotent && randomUUID();
    const { method, path, headers, body } = encodeCall(endpoint, { idempotencyKey, ...input });
    Object.assign(headers, this.credentials, { 'x-forwarded-for': nextAddress() });
    const exchange = async (): Promise<ServiceAnswer> => {
      const answer = await request(this.url + path, { method, headers, body });
      const bytes = Buffer.from(await answer.body.arrayBuffer());
      return { status: answer.statusCode, headers: answer.headers, body: bytes };
    };
    const name = [NAMES.get(endpoint), variant].filter(Boolean).join(', ');
    return this.timings?.time(name, exchange) ?? exchange();
  }
}
