import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#platform';
import { AuditController } from './audit/audit.controller.js';
import { LedgerController } from './ledger/ledger.controller.js';
import { LedgerParts } from './ledger/ledger-parts.js';
import { LedgerReports } from './ledger/ledger-reports.js';
import { PayTables1798761600001 } from './pay-tables.migration.js';
import { BillOwners } from './payments/bill-owners.js';
import { Checkouts } from './payments/checkouts.js';
import { Notifications } from './payments/notifications.js';
import { PaymentRecord } from './payments/payment.entity.js';
import { PaymentsController } from './payments/payments.controller.js';
import { Reconciliation } from './payments/reconciliation.js';
import { Settlement } from './payments/settlement.js';
import { Providers } from './providers/providers.js';
import { remoteProviders } from './providers/remote-providers.js';
import { CashierController } from './providers/sandbox/cashier.controller.js';
import { Charges } from './providers/sandbox/charges.js';
import { Sandbox } from './providers/sandbox/sandbox.js';
import { PublicUrl } from './public-url.js';
import { Payouts } from './refunds/payouts.js';
import { RefundBook } from './refunds/refund-book.js';
import { RefundRecord } from './refunds/refund.entity.js';
import { RefundsController } from './refunds/refunds.controller.js';

@Module({
  controllers: [
    AuditController,
    CashierController,
    LedgerController,
    PaymentsController,
    RefundsController,
  ],
  providers: [
    BillOwners,
    Charges,
    Checkouts,
    LedgerParts,
    LedgerReports,
    Notifications,
    Payouts,
    Providers,
    PublicUrl,
    Reconciliation,
    RefundBook,
    remoteProviders,
    Sandbox,
    Settlement,
  ],
})
class PayModule {}

export const payService: ServiceDefinition = {
  name: 'pay',
  module: PayModule,
  entities: [PaymentRecord, RefundRecord],
  migrations: [PayTables1798761600001],
};
