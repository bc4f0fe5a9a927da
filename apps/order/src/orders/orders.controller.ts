import { Controller } from '@nestjs/common';
import {
  orderApi,
  seatsBooked,
  type Booking,
  type InputOf,
  type Order,
  type OutputOf,
} from '#contracts';
import { OnEvents, Route } from '#platform';
import { Orders } from '../store/orders.js';
import { cancel } from './cancel.js';
import { OrderList } from './order-list.js';

@Controller()
export class OrdersController {
  constructor(
    private readonly orders: Orders,
    private readonly orderList: OrderList,
  ) {}

  @OnEvents(seatsBooked)
  create(bookings: Booking[]): Promise<void> {
    return this.orders.create(bookings);
  }

  @Route(orderApi.listOrders)
  async list({
    caller,
    query,
  }: InputOf<typeof orderApi.listOrders>): Promise<OutputOf<typeof orderApi.listOrders>> {
    await this.orders.catchUp(caller.accountId);
    return this.orderList.page(caller.accountId, query);
  }

  @Route(orderApi.getOrder)
  async get({ caller, params }: InputOf<typeof orderApi.getOrder>): Promise<Order> {
    return (await this.orders.readFor(caller, params.id)).order;
  }

  @Route(orderApi.cancelOrder)
  cancel({ caller, params }: InputOf<typeof orderApi.cancelOrder>): Promise<Order> {
    return this.orders.updateAndHandOver(params.id, caller.cause, (draft) => cancel(draft, caller));
  }
}
