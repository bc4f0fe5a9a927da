import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#platform';
import { AuditController } from './audit/audit.controller.js';
import { OrderList } from './orders/order-list.js';
import { OrdersController } from './orders/orders.controller.js';
import { DelayedClose } from './payments/delayed-close.js';
import { PaymentsController } from './payments/payments.controller.js';
import { OrderStore } from './store/order-store.js';
import { OrderWriter } from './store/order-writer.js';
import { Orders } from './store/orders.js';
import { OrderTables1798761600001 } from './store/tables.migration.js';

@Module({
  controllers: [AuditController, OrdersController, PaymentsController],
  providers: [DelayedClose, OrderList, Orders, OrderStore, OrderWriter],
})
class OrderModule {}

export const orderService: ServiceDefinition = {
  name: 'order',
  module: OrderModule,
  entities: [],
  migrations: [OrderTables1798761600001],
};
