import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#platform';
import { AuditController } from './audit/audit.controller.js';
import { ChangesController } from './changes/changes.controller.js';
import { Changes } from './changes/changes.js';
import { OrderList } from './orders/order-list.js';
import { OrdersController } from './orders/orders.controller.js';
import { DelayedClose } from './payments/delayed-close.js';
import { PaymentsController } from './payments/payments.controller.js';
import { RefundsController } from './refunds/refunds.controller.js';
import { Arrivals } from './runs/arrivals.js';
import { ManifestController } from './runs/manifest.controller.js';
import { RunsController } from './runs/runs.controller.js';
import { OrderStore } from './store/order-store.js';
import { OrderWriter } from './store/order-writer.js';
import { Orders } from './store/orders.js';
import { OrderTables1798761600001 } from './store/tables.migration.js';
import { BoardingChecks } from './tickets/boarding-checks.js';
import { BoardingCodes } from './tickets/boarding-codes.js';
import { Documents } from './tickets/documents.js';
import { IssuedTickets } from './tickets/issued-tickets.js';
import { TicketsController } from './tickets/tickets.controller.js';

@Module({
  controllers: [
    AuditController,
    ChangesController,
    ManifestController,
    OrdersController,
    PaymentsController,
    RefundsController,
    RunsController,
    TicketsController,
  ],
  providers: [
    Arrivals,
    BoardingChecks,
    BoardingCodes,
    Changes,
    DelayedClose,
    Documents,
    IssuedTickets,
    OrderList,
    Orders,
    OrderStore,
    OrderWriter,
  ],
})
class OrderModule {}

export const orderService: ServiceDefinition = {
  name: 'order',
  module: OrderModule,
  entities: [],
  migrations: [OrderTables1798761600001],
};
