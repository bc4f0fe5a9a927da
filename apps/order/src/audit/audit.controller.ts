import { Controller } from '@nestjs/common';
import { MAX, NIL } from 'uuid';
import {
  AUDIT_PAGE_SIZE,
  keepsSeat,
  orderApi,
  type InputOf,
  type OrderRange,
  type OutputOf,
} from '#contracts';
import { Database, Route, sql } from '#platform';
import { earnings, type OrderState } from '../state/order-state.js';
import { breachesOf } from './invariants.js';

interface Row {
  id: string;
  status: string;
  state: OrderState;
}

@Controller()
export class AuditController {
  constructor(private readonly database: Database) {}

  @Route(orderApi.auditInvariants)
  async invariants(): Promise<OutputOf<typeof orderApi.auditInvariants>> {
    const breaches: string[] = [];
    let first: string | undefined = NIL;
    while (first) {
      const page = await this.page({ first, last: MAX });
      first = page.length === AUDIT_PAGE_SIZE ? page.pop()?.id : undefined;
      for (const { id, status, state } of page) {
        breaches.push(...breachesOf(state, status).map((breach) => `Order ${id}: ${breach}`));
      }
    }
    return { breaches };
  }

  @Route(orderApi.auditOrders)
  async orders({
    query,
  }: InputOf<typeof orderApi.auditOrders>): Promise<OutputOf<typeof orderApi.auditOrders>> {
    return (await this.page(query)).map(({ id, state }) => ({
      orderId: id,
      status: state.order.status,
      seatedTicketIds: state.order.tickets.flatMap((each) =>
        keepsSeat(each.status) ? each.id : [],
      ),
      earned: earnings(state),
    }));
  }

  private page({ first, last }: OrderRange): Promise<Row[]> {
    return this.database.query<Row>(sql`
      SELECT id, status, state FROM "order".orders WHERE id BETWEEN ${first} AND ${last}
      ORDER BY id LIMIT ${AUDIT_PAGE_SIZE}`);
  }
}
