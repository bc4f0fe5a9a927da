import { Injectable } from '@nestjs/common';
import type { InputOf, Order, orderApi, OutputOf } from '#contracts';
import { Database, noSql, sql } from '#platform';

type Listing = typeof orderApi.listOrders;

@Injectable()
export class OrderList {
  constructor(private readonly database: Database) {}

  /** Ids sort by time, so only the page's own orders are ever read in full. */
  async page(
    accountId: string,
    { page, pageSize, status }: InputOf<Listing>['query'],
  ): Promise<OutputOf<Listing>> {
    const [found] = await this.database.query<{ total: number; orders: Order[] | null }>(sql`
      WITH matching AS MATERIALIZED (
        SELECT id FROM "order".orders
        WHERE account_id = ${accountId} ${status ? sql`AND status = ANY (${status}::text[])` : noSql})
      SELECT (SELECT count(*)::int FROM matching) AS total,
        json_agg(state -> 'order' ORDER BY id DESC) AS orders
      FROM "order".orders WHERE id = ANY (ARRAY(
        SELECT id FROM matching ORDER BY id DESC
        LIMIT ${pageSize} OFFSET ${(page - 1) * pageSize}))`);
    return { orders: found?.orders ?? [], page, pageSize, total: found?.total ?? 0 };
  }
}
