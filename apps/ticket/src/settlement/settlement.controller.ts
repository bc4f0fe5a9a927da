import { Controller } from '@nestjs/common';
import { orderChanged, type OrderChanged } from '#contracts';
import { OnEvents } from '#platform';
import { Writer } from '../writer/writer.js';
import { SettleOrder } from './settle-order.js';

@Controller()
export class SettlementController {
  constructor(private readonly writer: Writer) {}

  @OnEvents(orderChanged)
  async settle(events: OrderChanged[]): Promise<void> {
    await this.writer.submitAll(events.map((event) => new SettleOrder(event)));
  }
}
