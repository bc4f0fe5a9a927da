import type { ServiceDefinition } from '#platform';
import { BookingRecord } from './booking/booking.entity.js';
import { CatalogRecord } from './catalog/catalog.entity.js';
import { TicketTables1798761600001 } from './tables.migration.js';
import { TicketModule } from './ticket.module.js';
import { WaitlistRecord } from './waitlist/waitlist-request.entity.js';

export const ticketService: ServiceDefinition = {
  name: 'ticket',
  module: TicketModule,
  entities: [BookingRecord, CatalogRecord, WaitlistRecord],
  migrations: [TicketTables1798761600001],
};
