import { Injectable } from '@nestjs/common';
import { DAY, Problem, type FeedProgress, type Import } from '#contracts';
import { Clock, Database, newId, sql, type Sql } from '#platform';
import { FILE_COLUMNS, filesIn, type FileColumns } from '../catalog/stored-files.js';
import type { Files, StoredFeed } from '../catalog/stored-files.js';

const SUMMARY = sql`
  id, timetable IS NOT NULL AS "hasFeed", operator_file IS NOT NULL AS "hasOperatorFile", progress`;

/** Files that are uploaded and not yet in use. They are stored, so any replica can carry on. */
@Injectable()
export class StoredImports {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  start(): Promise<Import> {
    const now = this.clock.now();
    return this.one(sql`
      WITH old AS (DELETE FROM ticket.imports WHERE started_at < ${new Date(now - DAY)})
      INSERT INTO ticket.imports (id, started_at) VALUES (${newId()}, ${new Date(now)})
      RETURNING ${SUMMARY}`);
  }

  find(id: string): Promise<Import> {
    return this.one(sql`SELECT ${SUMMARY} FROM ticket.imports WHERE id = ${id}`);
  }

  async files(id: string): Promise<Files> {
    return filesIn(
      await this.one<FileColumns>(sql`SELECT ${FILE_COLUMNS} FROM ticket.imports WHERE id = ${id}`),
    );
  }

  setProgress(id: string, progress: FeedProgress): Promise<Import> {
    return this.update(id, sql`progress = ${JSON.stringify(progress)}`);
  }

  setFeed(id: string, feed: StoredFeed | undefined): Promise<Import> {
    return this.update(
      id,
      sql`progress = NULL, timetable = ${feed?.timetable}, feed_report = ${JSON.stringify(feed?.report)}`,
    );
  }

  setOperatorFile(id: string, operatorFile: string): Promise<Import> {
    return this.update(id, sql`operator_file = ${operatorFile}`);
  }

  private update(id: string, change: Sql): Promise<Import> {
    return this.one(sql`UPDATE ticket.imports SET ${change} WHERE id = ${id} RETURNING ${SUMMARY}`);
  }

  private async one<Row>(statement: Sql): Promise<Row> {
    const [row] = await this.database.query<Row>(statement);
    if (!row) throw new Problem('not_found', 'There is no such import; start another');
    return row;
  }
}
