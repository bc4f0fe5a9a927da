import { Inject, Injectable } from '@nestjs/common';
import { Problem, type Caller, type WayToPay } from '#contracts';
import { CurrentOperator, Settings } from '#platform';
import { cash } from './cash.js';
import type { PaymentProvider } from './provider.js';
import { REMOTE_PROVIDERS } from './remote-providers.js';
import { Sandbox } from './sandbox/sandbox.js';

/** The providers that are set up here, and which of them the operator offers. */
@Injectable()
export class Providers {
  private readonly configured: Map<WayToPay, PaymentProvider>;

  constructor(
    private readonly settings: Settings,
    private readonly operator: CurrentOperator,
    sandbox: Sandbox,
    @Inject(REMOTE_PROVIDERS) remote: [WayToPay, PaymentProvider][],
  ) {
    this.configured = new Map([['cash', cash], ['sandbox', sandbox], ...remote]);
  }

  /** For payments that exist: a provider that is no longer offered still settles and refunds. */
  get(name: WayToPay): PaymentProvider {
    const provider = this.configured.get(name);
    if (provider) return provider;
    throw new Problem('provider_not_offered', `The pay service has no settings for ${name}`);
  }

  concurrencyOf(name: WayToPay): number {
    return this.configured.get(name)?.concurrency ?? 1;
  }

  /** For a new payment. */
  async offeredTo(caller: Caller, name: WayToPay): Promise<PaymentProvider> {
    if (name === 'cash' && caller.role !== 'clerk' && caller.role !== 'agent') {
      throw new Problem('forbidden', 'Only clerks and agents take cash');
    }
    if (await this.isOffered(name)) return this.get(name);
    throw new Problem('provider_not_offered', `This railway does not take payments by ${name}`);
  }

  /** The sandbox gives tickets away, so when it is off even its open checkouts must not work. */
  async requireSandbox(): Promise<void> {
    if (!(await this.isOffered('sandbox'))) throw new Problem('not_found', 'The sandbox is off');
  }

  private async isOffered(name: WayToPay): Promise<boolean> {
    if (name === 'cash' || (name === 'sandbox' && this.settings.demo)) return true;
    return (await this.operator.get()).paymentProviders.includes(name);
  }
}
