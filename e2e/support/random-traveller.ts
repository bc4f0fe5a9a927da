import { issuedTicketApi, orderApi, payApi, refundApi } from '#contracts';
import { ticketChangeApi, waitlistApi, bookingApi, DAY, dateInZone } from '#contracts';
import type { Endpoint, Order, OutputOf, Payment, Ticket } from '#contracts';
import type { Buyer } from './buyers.js';
import type { Client } from './client.js';
import { byId, changeOf, refundOf } from './orders.js';
import { pressPay } from './payments.js';
import type { Railhead } from './railhead.js';

/** The random numbers that decide one step. */
export interface Dice {
  day: number;
  seatClass: string;
  party: number;
  pick: number;
}

export const EVERYTHING = { query: { pageSize: 100 } };

class Refused extends Error {}

/**
 * A buyer who acts at random on whatever the API shows, so that a lost answer does no harm. Each
 * action ends at its first refusal, and any other failure is thrown.
 */
export class RandomTraveller {
  readonly actions = {
    book: (dice: Dice) => this.book(dice),
    buy: async (dice: Dice) => this.pay(payApi.payOrder, await this.book(dice)),
    cancel: async (dice: Dice) => this.must(orderApi.cancelOrder, byId(await this.book(dice))),
    payTwice: async (dice: Dice) => {
      const order = await this.book(dice);
      const checkouts = [await this.checkout(order), await this.checkout(order)];
      await Promise.all(checkouts.map((checkout) => this.press(checkout)));
    },
    payLate: async (dice: Dice) => {
      const order = await this.book(dice);
      const checkout = await this.checkout(order);
      await this.must(orderApi.cancelOrder, byId(order));
      await this.press(checkout);
    },
    abandonCheckout: async (dice: Dice) => this.checkout(await this.book(dice)),
    refund: async (dice: Dice) => {
      const { order, ticket } = await this.ownTicket(dice);
      await this.must(refundApi.refundTickets, refundOf(order, [ticket]));
    },
    change: async (dice: Dice) => {
      const change = await this.change(dice);
      if (change.status === 'unpaid') await this.pay(payApi.payChange, change);
    },
    abandonChange: (dice: Dice) => this.change(dice),
    wait: async (dice: Dice) => {
      const choices = ['business', 'first']
        .slice(0, dice.party)
        .map((seatClass) => this.trip({ ...dice, seatClass }));
      const body = { passengerIds: this.party({ ...dice, party: 1 }), choices };
      await this.pay(
        payApi.payWaitlistRequest,
        await this.must(waitlistApi.joinWaitlist, { body }),
      );
    },
    withdraw: async (dice: Dice) => {
      const { requests } = await this.must(waitlistApi.listWaitlistRequests, EVERYTHING);
      const waiting = requests.filter(({ status }) => status === 'waiting');
      await this.must(waitlistApi.withdrawWaitlistRequest, byId(oneOf(waiting, dice)));
    },
    board: async (dice: Dice) => {
      const { ticket } = await this.ownTicket(dice);
      const { code } = await this.must(issuedTicketApi.getBoardingCode, byId(ticket));
      const body = { runId: ticket.runId, code };
      await this.must(issuedTicketApi.checkBoarding, { body }, this.conductor);
    },
  };

  constructor(
    private readonly railhead: Railhead,
    private readonly buyer: Buyer,
    private readonly conductor: Client,
  ) {}

  /** Answers whether the action went through. */
  async tryTo(action: Action, dice: Dice) {
    try {
      await this.actions[action](dice);
      return true;
    } catch (error) {
      if (error instanceof Refused) return false;
      throw error;
    }
  }

  private async must<E extends Endpoint>(endpoint: E, input: any, client: Client = this.buyer) {
    const { status, body } = await client.send(endpoint, input);
    if (status === 409 || status === 422) throw new Refused();
    if (status !== endpoint.status) throw new Error(`${endpoint.url}: ${JSON.stringify(body)}`);
    return body as OutputOf<E>;
  }

  private trip({ day, seatClass }: Dice) {
    const date = dateInZone(this.railhead.clock.now() + day * DAY, 'Asia/Shanghai');
    return { runId: `G71_${date.replaceAll('-', '')}`, from: 'BXP', to: 'IOQ', seatClass };
  }

  private party({ party, pick }: Dice) {
    const { passengerIds } = this.buyer;
    return passengerIds.slice(pick % passengerIds.length).slice(0, party);
  }

  private book(dice: Dice) {
    const { seatClass, ...trip } = this.trip(dice);
    const passengers = this.party(dice).map((passengerId) => ({ passengerId, seatClass }));
    return this.must(bookingApi.book, { body: { ...trip, passengers } });
  }

  private async change(dice: Dice) {
    const { order, ticket } = await this.ownTicket(dice);
    const call = changeOf({ ...order, tickets: [ticket] }, this.trip(dice));
    return this.must(ticketChangeApi.changeTickets, call);
  }

  private async ownTicket(dice: Dice): Promise<{ order: Order; ticket: Ticket }> {
    const { orders } = await this.must(orderApi.listOrders, EVERYTHING);
    const tickets = orders.flatMap((order) => order.tickets.map((ticket) => ({ order, ticket })));
    return oneOf(
      tickets.filter(({ ticket }) => ticket.status === 'paid'),
      dice,
    );
  }

  private checkout(bill: { id: string }, endpoint: PayEndpoint = payApi.payOrder) {
    return this.must(endpoint, { ...byId(bill), body: { provider: 'sandbox' } });
  }

  private async pay(endpoint: PayEndpoint, bill: { id: string }) {
    await this.press(await this.checkout(bill, endpoint));
  }

  private async press(checkout: Payment) {
    const { status } = await pressPay(this.buyer, checkout);
    if (status === 409) throw new Refused();
    if (status !== 200) throw new Error(`The cashier answered ${status}`);
  }
}

export type Action = keyof RandomTraveller['actions'];
type PayEndpoint = (typeof payApi)['payOrder' | 'payChange' | 'payWaitlistRequest'];

function oneOf<Item>(items: Item[], { pick }: Dice) {
  if (items.length === 0) throw new Refused();
  return items[pick % items.length]!;
}
