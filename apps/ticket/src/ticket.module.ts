import { Module } from '@nestjs/common';
import { AuditController } from './audit/audit.controller.js';
import { TicketAudit } from './audit/ticket-audit.js';
import { BookingDesk } from './booking/booking-desk.js';
import { BookingController } from './booking/booking.controller.js';
import { KeyPruning } from './booking/key-pruning.js';
import { StoredBookings } from './booking/stored-bookings.js';
import { Travellers } from './booking/travellers.js';
import { CatalogStore } from './catalog/catalog-store.js';
import { CatalogController } from './catalog/catalog.controller.js';
import { ChangesController } from './changes/changes.controller.js';
import { ImportController } from './import/import.controller.js';
import { Importer } from './import/importer.js';
import { StartingFiles } from './import/starting-files.js';
import { StoredImports } from './import/stored-imports.js';
import { JourneysController } from './journeys/journeys.controller.js';
import { Retiming } from './runs/retiming.js';
import { RunsController } from './runs/runs.controller.js';
import { Runs } from './runs/runs.js';
import { SearchController } from './search/search.controller.js';
import { TimetableController } from './search/timetable.controller.js';
import { SettlementController } from './settlement/settlement.controller.js';
import { Stock } from './stock/stock.js';
import { PrepaymentController } from './waitlist/prepayment.controller.js';
import { StoredRequests } from './waitlist/stored-requests.js';
import { WaitlistWatch } from './waitlist/waitlist-watch.js';
import { WaitlistController } from './waitlist/waitlist.controller.js';
import { Admitter } from './writer/admitter.js';
import { Committer } from './writer/committer.js';
import { PoolLocks } from './writer/pool-locks.js';
import { RedisConnection } from './writer/redis-connection.js';
import { TokenBucket } from './writer/token-bucket.js';
import { Writer } from './writer/writer.js';

@Module({
  controllers: [
    AuditController,
    BookingController,
    CatalogController,
    ChangesController,
    ImportController,
    JourneysController,
    PrepaymentController,
    RunsController,
    SearchController,
    SettlementController,
    TimetableController,
    WaitlistController,
  ],
  providers: [
    BookingDesk,
    CatalogStore,
    Admitter,
    Committer,
    Importer,
    PoolLocks,
    RedisConnection,
    Retiming,
    Runs,
    StartingFiles,
    Stock,
    KeyPruning,
    StoredBookings,
    StoredImports,
    StoredRequests,
    TicketAudit,
    TokenBucket,
    Travellers,
    WaitlistWatch,
    Writer,
  ],
})
export class TicketModule {}
