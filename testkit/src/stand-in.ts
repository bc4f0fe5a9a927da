import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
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

  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch(() => response.destroy());
  });

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Answers with the settings that point the pay service here. */
  async start(): Promise<Record<string, string>> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return this.settings();
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    this.calls += 1;
    const body = await text(request);
    if (this.health === 'silent') return;
    if (this.health === 'down') {
      response.writeHead(502).end('Bad gateway');
      return;
    }
    const reply = this.answer(request, body);
    const isRefund = request.method === 'POST' && /refunds?$/.test(request.url ?? '');
    if (this.health === 'forgetful' && isRefund) {
      response.destroy();
      return;
    }
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
    response.end(reply.body);
  }

  protected abstract settings(): Record<string, string>;
  protected abstract answer(request: IncomingMessage, body: string): Reply;
}
