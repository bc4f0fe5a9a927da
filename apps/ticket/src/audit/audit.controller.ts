import { Controller } from '@nestjs/common';
import { bookingApi, type InputOf, type OutputOf } from '#contracts';
import { Route } from '#platform';
import { TicketAudit } from './ticket-audit.js';

@Controller()
export class AuditController {
  constructor(private readonly audit: TicketAudit) {}

  @Route(bookingApi.auditInvariants)
  async invariants(): Promise<{ breaches: string[] }> {
    return { breaches: await this.audit.breaches() };
  }

  @Route(bookingApi.auditOrders)
  orders({
    query,
  }: InputOf<typeof bookingApi.auditOrders>): Promise<OutputOf<typeof bookingApi.auditOrders>> {
    return this.audit.orders(query);
  }
}
