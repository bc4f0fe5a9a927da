import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { DAY } from '#contracts';
import { Background, Clock, Database, sql } from '#platform';

/** Longer than the longest presale, so that no notice goes before its journey. */
const KEPT_MS = 400 * DAY;
const PAGE_SIZE = 1000;

@Injectable()
export class NoticePruning implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly background: Background,
  ) {}

  onApplicationBootstrap(): void {
    this.background.prune('old notices', async () => {
      const pruned = await this.database.query(sql`
        DELETE FROM "user".notices WHERE ctid = ANY (ARRAY(
          SELECT ctid FROM "user".notices WHERE created_at < ${new Date(this.clock.now() - KEPT_MS)}
          LIMIT ${PAGE_SIZE} FOR UPDATE SKIP LOCKED))
        RETURNING true`);
      return pruned.length === PAGE_SIZE;
    });
  }
}
