import { randomUUID } from 'node:crypto';
import { SECOND, type Order, type OrderStatus, type Ticket, type TripRequest } from '#contracts';
import type { Dice } from '../dice.js';
import { runIdOn, SEATS, STRETCHES } from '../railway.js';
import type { Account, Scene } from '../scene.js';
import { Client } from './client.js';
import { Stopped } from './pacer.js';
import { Payer } from './payer.js';

/** Few seats come back, so most bookings are refused, as in a real rush. */
const ERRANDS = { search: 40, book: 51, refund: 6, change: 3 };
const LONGEST_WAIT_SECONDS = 60;

type Trip = TripRequest & { seatClass: string };

/** A buyer who runs errands at random, on whatever the API shows. */
export class Traveller {
  private readonly client: Client;
  private readonly payer: Payer;
  private requestInLine: string | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly account: Account,
    private readonly dice: Dice,
  ) {
    this.client = new Client(scene, account, dice);
    this.payer = new Payer(scene, this.client, dice);
  }

  async runUntilStopped(): Promise<void> {
    try {
      for (;;) await this[this.dice.weighted(ERRANDS)]();
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
    }
  }

  private async search(): Promise<void> {
    const query = { ...this.dice.pick(STRETCHES), date: this.dice.pick(this.scene.dates) };
    await this.client.call('search', { query });
  }

  private async book(): Promise<void> {
    const { seatClass, ...trip } = this.trip();
    const party = this.someOf(this.account.passengerIds);
    const passengers = party.map((passengerId) => ({ passengerId, seatClass }));
    const input = { idempotencyKey: randomUUID(), body: { ...trip, passengers } };
    const { answer, attempts } = await this.client.submit('book', input);
    const refusal = attempts.at(-1)?.code;
    const unpaid = refusal === 'unpaid_order_exists' ? await this.anOrder('unpaid') : answer;
    if (unpaid) await this.payer.settle('order', unpaid);
    if (refusal === 'sold_out' && this.dice.chance(6))
      await this.wait({ ...trip, seatClass }, party);
  }

  /** Leaves the line that it is in, if any, and joins another. */
  private async wait(choice: Trip, passengerIds: string[]): Promise<void> {
    const id = this.requestInLine;
    if (id) await this.client.call('withdraw', { params: { id } });
    const waitMs = this.dice.between(10, LONGEST_WAIT_SECONDS) * SECOND;
    const deadline = new Date(this.scene.installation.clock.now() + waitMs).toISOString();
    const body = { passengerIds, choices: [choice], deadline };
    const { answer } = await this.client.submit('wait', { idempotencyKey: randomUUID(), body });
    this.requestInLine = answer?.id;
    if (answer) await this.payer.settle('waitlist', answer);
  }

  private async refund(): Promise<void> {
    const order = await this.anOrder('paid');
    if (!order) return;
    await this.client.submit('refund', {
      idempotencyKey: randomUUID(),
      params: { id: order.id },
      body: { ticketIds: this.someTicketsOf(order).map(({ id }) => id) },
    });
  }

  private async change(): Promise<void> {
    const order = await this.anOrder('paid');
    if (!order) return;
    const { seatClass, ...trip } = this.trip();
    const tickets = this.someTicketsOf(order).map(({ id }) => ({ ticketId: id, seatClass }));
    const { answer } = await this.client.submit('change', {
      idempotencyKey: randomUUID(),
      params: { id: order.id },
      body: { ...trip, tickets },
    });
    if (answer?.status === 'unpaid') await this.payer.settle('change', answer);
  }

  private async anOrder(status: OrderStatus): Promise<Order | undefined> {
    const { answer } = await this.client.call('listOrders', { query: { status, pageSize: 5 } });
    return answer?.orders.length ? this.dice.pick(answer.orders) : undefined;
  }

  private trip(): Trip {
    return {
      runId: runIdOn(this.dice.pick(this.scene.dates)),
      ...this.dice.pick(STRETCHES),
      seatClass: this.dice.weighted(SEATS),
    };
  }

  private someTicketsOf({ tickets }: Order): Ticket[] {
    return this.someOf(tickets.filter(({ status }) => status === 'paid'));
  }

  private someOf<Item>(items: Item[]): Item[] {
    return this.dice.shuffle(items).slice(0, this.dice.chance(30) ? 2 : 1);
  }
}
