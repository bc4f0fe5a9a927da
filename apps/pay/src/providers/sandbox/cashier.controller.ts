import { Controller } from '@nestjs/common';
import { Problem, sandboxApi as api, type Cause, type InputOf, type OutputOf } from '#contracts';
import { Route, type Batcher } from '#platform';
import { Notifications } from '../../payments/notifications.js';
import { Providers } from '../providers.js';
import { cashierPage, refusalPage } from './cashier-page.js';
import { Charges, type Charge } from './charges.js';
import { Sandbox } from './sandbox.js';

type PageRequest = InputOf<typeof api.showSandboxCashier>;

@Controller()
export class CashierController {
  constructor(
    private readonly charges: Charges,
    private readonly sandbox: Sandbox,
    private readonly providers: Providers,
    private readonly notifications: Notifications,
  ) {}

  @Route(api.showSandboxCashier, refusalPage)
  async show({ params }: PageRequest): Promise<string> {
    return cashierPage(await this.chargeFrom(this.charges.byToken, params.token));
  }

  @Route(api.payInSandbox, refusalPage)
  async pay({ params, cause }: PageRequest): Promise<string> {
    const charge = await this.chargeFrom(this.charges.paying, params.token);
    if (charge.state === 'closed') throw new Problem('payment_closed', 'Nothing was charged.');
    return this.announce(charge, cause);
  }

  @Route(api.declineInSandbox, refusalPage)
  async decline({ params }: PageRequest): Promise<string> {
    const { paymentId } = await this.chargeFrom(this.charges.byToken, params.token);
    return this.announce(await this.chargeFrom(this.charges.closing, paymentId));
  }

  @Route(api.listSandboxCharges)
  list({
    query,
  }: InputOf<typeof api.listSandboxCharges>): Promise<OutputOf<typeof api.listSandboxCharges>> {
    return this.charges.page(query.after);
  }

  private async chargeFrom(
    step: Batcher<string, Charge | undefined>,
    key: string,
  ): Promise<Charge> {
    await this.providers.requireSandbox();
    const charge = await step.add(key);
    if (!charge) throw new Problem('not_found', 'There is no such payment.');
    return charge;
  }

  private async announce(charge: Charge, cause?: Cause): Promise<string> {
    await this.notifications.receive('sandbox', this.sandbox.notificationOf(charge), cause);
    return cashierPage(charge);
  }
}
