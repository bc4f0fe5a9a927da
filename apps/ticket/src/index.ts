import type { ServiceDefinition } from '#platform';
import { BookingRecord } from './booking/booking.entity.js';
import { KeyPruning1798761600071 } from './booking/key-pruning.migration.js';
import { KeyQueue1798761606021 } from './booking/key-queue.migration.js';
import { RenamedRuns1798761606020 } from './catalog/renamed-runs.migration.js';
import { ImportTables1798761600011 } from './import/import-tables.migration.js';
import { TicketTables1798761600001 } from './tables.migration.js';
import { TicketModule } from './ticket.module.js';
import { LineIndex1798761606010 } from './waitlist/line-index.migration.js';
import { WaitlistRecord } from './waitlist/waitlist-request.entity.js';

export const ticketService: ServiceDefinition = {
  name: 'ticket',
  module: TicketModule,
  entities: [BookingRecord, WaitlistRecord],
  migrations: [
    TicketTables1798761600001,
    ImportTables1798761600011,
    KeyPruning1798761600071,
    LineIndex1798761606010,
    RenamedRuns1798761606020,
    KeyQueue1798761606021,
  ],
};
