import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Payment } from '#contracts';

export interface Notification {
  headers: Record<string, string>;
  body: string;
}

export interface Reply {
  status: number;
  body: string;
  headers?: Record<string, string>;
}

/** Ways for a notification to be wrong, with everything else right. */
export type Flaw = 'signature' | 'merchant' | 'payment' | 'currency' | 'amount';

/** What the contract suite needs of a provider's side. */
export interface ProviderSide {
  /** The buyer opens the checkout and pays. False if the provider refuses. */
  pay(payment: Payment): Promise<boolean>;
  /** The buyer opens the checkout and walks away. */
  visit(payment: Payment): Promise<void>;
  /** Says that the payment is paid, whether or not it is. */
  notification(payment: Payment, flaw?: Flaw): Notification;
  refunded(payment: Payment): Promise<number>;
}

/** A provider's API on loopback. It sends no notification by itself: the tests deliver them. */
export abstract class StandIn {
  /** `forgetful` does the work of a refund, but loses the answer. */
  health: 'well' | 'down' | 'silent' | 'forgetful' = 'well';
  calls = 0;
  url!: string;

  private readonly server = createServer(async (request, response) => {
    this.calls += 1;
    const body = await text(request);
    if (this.health === 'silent') return;
    if (this.health === 'down') return response.writeHead(502).end('Bad gateway');
    const reply = this.answer(request, body);
    const isRefund = request.method === 'POST' && /refunds?$/.test(request.url!);
    if (this.health === 'forgetful' && isRefund) return response.destroy();
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
    return response.end(reply.body);
  });

  /** Answers with the settings that point the pay service here. */
  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this.settings();
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  protected abstract settings(): Record<string, string>;
  protected abstract answer(request: IncomingMessage, body: string): Reply;
}
