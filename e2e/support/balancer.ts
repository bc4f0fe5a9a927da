import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { Client } from './client.js';

/** Spreads requests over the gateways whose last probe said ready. It never retries one. */
export class Balancer {
  private readonly ready: Set<string>;
  private readonly probing: Promise<unknown>;
  private stopped = false;
  private turn = 0;

  constructor(urls: string[]) {
    this.ready = new Set(urls);
    this.probing = Promise.all(urls.map((url) => this.probe(url)));
  }

  has(url: string) {
    return this.ready.has(url);
  }

  /** From now on the client's requests come through here, whatever host they name. */
  front<C extends Client>(client: C): C {
    client.request = (method, path, options) => {
      const { pathname, search } = new URL(path, 'http://balancer.invalid');
      const gateway = [...this.ready][this.turn++ % this.ready.size];
      return Client.prototype.request.call(client, method, gateway + pathname + search, options);
    };
    return client;
  }

  async stop() {
    this.stopped = true;
    await this.probing;
  }

  private async probe(url: string) {
    for (; !this.stopped; await sleep(200)) {
      const answer = await request(`${url}/health/ready`).catch(() => undefined);
      await answer?.body.dump();
      if (answer?.statusCode === 200) this.ready.add(url);
      else this.ready.delete(url);
    }
  }
}
