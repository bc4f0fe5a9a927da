import { Controller } from '@nestjs/common';
import { AUDIT_PAGE_SIZE, keepsSeat, orderApi, type InputOf, type OutputOf } from '#contracts';
import { Database, Route, sql } from '#platform';
import { earnings, type OrderState } from '../state/order-state.js';
import { breachesOf } from './invariants.js';

type Audit = typeof orderApi.auditOrders;

@Controller()
export class AuditController {
  constructor(private readonly database: Database) {}

  @Route(orderApi.auditOrders)
  async orders({ query: { first, last } }: InputOf<Audit>): Promise<OutputOf<Audit>> {
    const page = await this.database.query<{ id: string; status: string; state: OrderState }>(sql`
      SELECT id, status, state FROM "order".orders WHERE id BETWEEN ${first} AND ${last}
      ORDER BY id LIMIT ${AUDIT_PAGE_SIZE}`);
    return page.map(({ id, status, state }) => ({
      orderId: id,
      status: state.order.status,
      seatedTicketIds: state.order.tickets.flatMap((each) =>
        keepsSeat(each.status) ? each.id : [],
      ),
      earned: earnings(state),
      breaches: breachesOf(state, status),
    }));
  }
}
