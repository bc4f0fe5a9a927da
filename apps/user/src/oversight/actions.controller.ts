import { Controller } from '@nestjs/common';
import { pageWindow, oversightApi as api, staffActed } from '#contracts';
import type { InputOf, OutputOf, StaffActed } from '#contracts';
import { Database, noSql, OnEvents, Route, rows, sql } from '#platform';

@Controller()
export class ActionsController {
  constructor(private readonly database: Database) {}

  /** An action's outcome replaces its start, whichever arrives first. */
  @OnEvents(staffActed)
  async store(events: StaffActed[]): Promise<void> {
    const actions = events.map((action) => ({
      id: action.id,
      accountId: action.accountId,
      action: { ...action, cause: undefined },
    }));
    await this.database.query(sql`
      INSERT INTO "user".staff_actions AS stored (id, account_id, action)
      SELECT DISTINCT ON (id) * FROM ${rows(actions, 'event (id uuid, "accountId" uuid, action json)')}
      ORDER BY id, action ->> 'outcome' = 'started'
      ON CONFLICT (id) DO UPDATE SET action = excluded.action
      WHERE stored.action ->> 'outcome' = 'started'`);
  }

  @Route(api.listActions)
  async list({
    query,
  }: InputOf<typeof api.listActions>): Promise<OutputOf<typeof api.listActions>> {
    const { accountId, page, pageSize } = query;
    const { skip, take } = pageWindow(query);
    const matching = accountId ? sql`WHERE account_id = ${accountId}` : noSql;
    const [found, [counted]] = await Promise.all([
      this.database.query<{ action: StaffActed; username: string }>(sql`
        SELECT action, coalesce(username, '') AS username
        FROM "user".staff_actions LEFT JOIN "user".accounts ON accounts.id = account_id
        WHERE staff_actions.id = ANY (ARRAY(
          SELECT id FROM "user".staff_actions ${matching}
          ORDER BY id DESC LIMIT ${take} OFFSET ${skip}))
        ORDER BY staff_actions.id DESC`),
      this.database.query<{ total: number }>(
        sql`SELECT count(*)::int AS total FROM "user".staff_actions ${matching}`,
      ),
    ]);
    const actions = found.map(({ action, username }) => ({ ...action, username }));
    return { actions, page, pageSize, total: counted?.total ?? 0 };
  }
}
