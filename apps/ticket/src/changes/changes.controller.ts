import { Controller } from '@nestjs/common';
import { changeApi, type InputOf, type OutputOf, type Replacement } from '#contracts';
import { Database, orRefuse, Route } from '#platform';
import { StoredBookings } from '../booking/stored-bookings.js';
import { Facts } from '../stock/facts.js';
import { Stock } from '../stock/stock.js';
import { Writer } from '../writer/writer.js';
import { Exchange } from './exchange.js';
import { HoldReplacement } from './hold-replacement.js';

@Controller()
export class ChangesController {
  constructor(
    private readonly bookings: StoredBookings,
    private readonly stock: Stock,
    private readonly writer: Writer,
    private readonly database: Database,
  ) {}

  @Route(changeApi.quoteReplacement)
  async quote({
    body,
    caller,
  }: InputOf<typeof changeApi.quoteReplacement>): Promise<
    OutputOf<typeof changeApi.quoteReplacement>
  > {
    const booking = await this.bookings.find(body.orderId);
    const exchange = new Exchange(body, (caller ?? booking).channel, booking);
    const shelf = this.stock.shelf();
    const facts = new Facts(this.database);
    exchange.ask(facts, shelf);
    await this.stock.read([body.runId], facts);
    const [want] = orRefuse(exchange.wantsOn(shelf));
    return { tickets: orRefuse(exchange.allocate(facts, want)).map(({ ticket }) => ticket) };
  }

  @Route(changeApi.holdReplacement)
  async hold({
    body,
    caller,
    cause,
  }: InputOf<typeof changeApi.holdReplacement>): Promise<Replacement> {
    const booking = await this.bookings.find(body.orderId);
    const exchange = new Exchange(body, (caller ?? booking).channel, booking);
    const command = new HoldReplacement(body, booking.accountId, exchange, cause);
    return { ...orRefuse(await this.writer.submit(command)), cause };
  }
}
