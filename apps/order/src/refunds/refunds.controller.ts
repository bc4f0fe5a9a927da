import { Controller } from '@nestjs/common';
import { Problem, refundApi, type InputOf, type TicketRefund } from '#contracts';
import { Clock, CurrentOperator, Route } from '#platform';
import { checkMayManage } from '../state/access.js';
import { fingerprintOf, ticketOf } from '../state/order-state.js';
import { Orders } from '../store/orders.js';
import { Documents } from '../tickets/documents.js';
import { IssuedTickets, noSuchTicket } from '../tickets/issued-tickets.js';
import { quoteRefund, refund, revoke } from './refund.js';

@Controller()
export class RefundsController {
  constructor(
    private readonly orders: Orders,
    private readonly tickets: IssuedTickets,
    private readonly documents: Documents,
    private readonly operator: CurrentOperator,
    private readonly clock: Clock,
  ) {}

  @Route(refundApi.quoteRefund)
  async quote({
    caller,
    params,
    body,
  }: InputOf<typeof refundApi.quoteRefund>): Promise<TicketRefund> {
    const state = await this.orders.readFor(caller, params.id);
    const settings = await this.operator.get();
    return quoteRefund({ state, settings, now: this.clock.now() }, body.ticketIds);
  }

  @Route(refundApi.refundTickets)
  async refund(input: InputOf<typeof refundApi.refundTickets>): Promise<TicketRefund> {
    const { caller, idempotencyKey, params, body } = input;
    const call = { caller, idempotencyKey, request: body.ticketIds, maxFee: body.maxFee };
    const settings = await this.operator.get();
    return this.orders.updateAndHandOver(params.id, caller.cause, (draft) => {
      checkMayManage(draft.state, caller);
      return refund(draft, call, settings);
    });
  }

  @Route(refundApi.revokeTicket)
  async revoke({
    params,
    body,
    cause,
  }: InputOf<typeof refundApi.revokeTicket>): Promise<TicketRefund> {
    const orderId = await this.tickets.orderIdOf(params.id);
    if (!orderId) throw noSuchTicket();
    const fingerprint = await this.documents.fingerprint(body.document, cause);
    const settings = await this.operator.get();
    return this.orders.updateAndHandOver(orderId, cause, (draft) => {
      const ticket = ticketOf(draft.state, params.id);
      if (fingerprintOf(draft.state, ticket) !== fingerprint) {
        throw new Problem('document_mismatch', 'The ticket was issued for another document');
      }
      return revoke(draft, ticket, settings);
    });
  }
}
