import {
  Catch,
  Controller,
  UseFilters,
  type ArgumentsHost,
  type ExceptionFilter,
} from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Problem, sandboxApi as api, type Cause, type InputOf, type OutputOf } from '#contracts';
import { Route, type Batcher } from '#platform';
import { Notifications } from '../../payments/notifications.js';
import { Providers } from '../providers.js';
import { cashierPage, refusalPage } from './cashier-page.js';
import { Charges, type Charge } from './charges.js';
import { Sandbox } from './sandbox.js';

type PageRequest = InputOf<typeof api.showSandboxCashier>;

/** A person is looking at the answer, so a refusal is a page too. */
@Catch(Problem)
class RefusalPage implements ExceptionFilter {
  catch(problem: Problem, host: ArgumentsHost): void {
    const { status, title, detail } = problem.toJSON();
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    reply.code(status).type('text/html; charset=utf-8').send(refusalPage(title, detail));
  }
}

@Controller()
export class CashierController {
  constructor(
    private readonly charges: Charges,
    private readonly sandbox: Sandbox,
    private readonly providers: Providers,
    private readonly notifications: Notifications,
  ) {}

  @Route(api.showSandboxCashier)
  @UseFilters(RefusalPage)
  async show({ params }: PageRequest): Promise<string> {
    return cashierPage(await this.chargeFrom(this.charges.byToken, params.token));
  }

  @Route(api.payInSandbox)
  @UseFilters(RefusalPage)
  async pay({ params, cause }: PageRequest): Promise<string> {
    const charge = await this.chargeFrom(this.charges.paying, params.token);
    if (charge.state === 'closed') throw new Problem('payment_closed', 'Nothing was charged.');
    return this.announce(charge, cause);
  }

  @Route(api.declineInSandbox)
  @UseFilters(RefusalPage)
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
