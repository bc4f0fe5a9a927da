import { Controller } from '@nestjs/common';
import { issuedTicketApi as api, Problem } from '#contracts';
import type { BoardingVerdict, InputOf, TicketPage } from '#contracts';
import { Route } from '#platform';
import { mayManage } from '../state/access.js';
import { fingerprintOf, isPaidFor, ticketOf } from '../state/order-state.js';
import { Orders } from '../store/orders.js';
import { BoardingChecks } from './boarding-checks.js';
import { BoardingCodes } from './boarding-codes.js';
import { Documents } from './documents.js';
import { IssuedTickets, noSuchTicket } from './issued-tickets.js';

@Controller()
export class TicketsController {
  constructor(
    private readonly orders: Orders,
    private readonly tickets: IssuedTickets,
    private readonly documents: Documents,
    private readonly codes: BoardingCodes,
    private readonly checks: BoardingChecks,
  ) {}

  @Route(api.listOwnTickets)
  async listOwn({ caller, query }: InputOf<typeof api.listOwnTickets>): Promise<TicketPage> {
    const verified = await this.documents.verifiedFor(caller);
    if (verified) return this.tickets.page({ fingerprint: verified }, query);
    const claimed = await this.documents.claimedBy(caller);
    if (!claimed) return { tickets: [], ...query, total: 0 };
    return this.tickets.page({ fingerprint: claimed, boughtBy: caller.accountId }, query);
  }

  @Route(api.findTickets)
  async find({ body, query }: InputOf<typeof api.findTickets>): Promise<TicketPage> {
    const fingerprint = await this.documents.fingerprint(body.document);
    return this.tickets.page({ fingerprint }, query);
  }

  @Route(api.getBoardingCode)
  async code({ caller, params }: InputOf<typeof api.getBoardingCode>): Promise<{ code: string }> {
    const orderId = await this.tickets.orderIdOf(params.id);
    if (!orderId) throw noSuchTicket();
    const state = await this.orders.read(orderId);
    const ticket = ticketOf(state, params.id);
    const maySee =
      mayManage(state, caller) ||
      (await this.documents.verifiedFor(caller)) === fingerprintOf(state, ticket);
    if (!maySee) throw noSuchTicket();
    if (!isPaidFor(ticket)) throw new Problem('ticket_not_valid', `The ticket is ${ticket.status}`);
    return { code: this.codes.codeOf(ticket.id) };
  }

  @Route(api.checkBoarding)
  check(input: InputOf<typeof api.checkBoarding>): Promise<BoardingVerdict> {
    return this.checks.check(input);
  }
}
