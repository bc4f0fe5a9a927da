import { Injectable } from '@nestjs/common';
import { MINUTE } from '#contracts';
import type { BoardingVerdict, InputOf, issuedTicketApi, Ticket } from '#contracts';
import { CurrentOperator } from '#platform';
import { abandonChangeOf } from '../changes/change-steps.js';
import type { Draft } from '../state/draft.js';
import { isPaidFor, ticketOf, type OrderState } from '../state/order-state.js';
import { Orders } from '../store/orders.js';
import { BoardingCodes } from './boarding-codes.js';
import { Documents } from './documents.js';
import { IssuedTickets } from './issued-tickets.js';

type Check = InputOf<typeof issuedTicketApi.checkBoarding>;

/** For one document, refunded ones included. */
const MAX_TICKETS_ON_A_RUN = 1000;

/** A used ticket still passes on its own run: the train may be late, or this the way out. */
function verdictOn(state: OrderState, ticket: Ticket, runId: string): BoardingVerdict {
  if (!isPaidFor(ticket)) {
    return { valid: false, reason: ticket.status === 'changed' ? 'changed' : 'refunded', ticket };
  }
  if (ticket.runId !== runId) return { valid: false, reason: 'other_run', ticket };
  return { valid: true, ticket, boardedBefore: state.boardedTicketIds.includes(ticket.id) };
}

/** Otherwise a passenger could ride, and then change the ticket for a later train. */
function board(draft: Draft, ticket: Ticket): void {
  abandonChangeOf(draft, ticket);
  draft.state.boardedTicketIds.push(ticket.id);
}

@Injectable()
export class BoardingChecks {
  constructor(
    private readonly orders: Orders,
    private readonly tickets: IssuedTickets,
    private readonly codes: BoardingCodes,
    private readonly documents: Documents,
    private readonly operator: CurrentOperator,
  ) {}

  /** A conductor's check counts as boarding once sales for that departure have stopped. */
  async check({ caller, body }: Check): Promise<BoardingVerdict> {
    const found = await this.find(body);
    if (!found) return { valid: false, reason: 'no_ticket' };
    const { stopSellingMinutes } = (await this.operator.get()).rules.selling;
    return this.orders.update(found.orderId, (draft) => {
      const ticket = ticketOf(draft.state, found.id);
      const verdict = verdictOn(draft.state, ticket, body.runId);
      const isDue = draft.now >= Date.parse(ticket.departsAt) - stopSellingMinutes * MINUTE;
      const isFirstPass = verdict.valid && !verdict.boardedBefore;
      if (caller.role === 'conductor' && isDue && isFirstPass) board(draft, ticket);
      return verdict;
    });
  }

  private async find({
    runId,
    code = '',
    document,
  }: Check['body']): Promise<{ id: string; orderId: string } | undefined> {
    if (!document) {
      const id = this.codes.ticketIdIn(code);
      const orderId = id && (await this.tickets.orderIdOf(id));
      return id && orderId ? { id, orderId } : undefined;
    }
    const filter = { fingerprint: await this.documents.fingerprint(document), runId };
    const { tickets } = await this.tickets.page(filter, {
      page: 1,
      pageSize: MAX_TICKETS_ON_A_RUN,
    });
    // The latest comes first, and the trip in hand is the earliest that has not arrived.
    return (
      tickets.findLast(({ status }) => status === 'paid') ?? tickets.find(isPaidFor) ?? tickets[0]
    );
  }
}
