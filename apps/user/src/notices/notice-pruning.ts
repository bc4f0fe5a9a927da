import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { DAY } from '#contracts';
import { Background, Clock, Database, sql } from '#platform';
import { pruneBefore } from '../pruning.js';

/** Longer than the longest presale, so that no notice goes before its journey. */
const KEPT_MS = 400 * DAY;
const AGE = { table: sql`"user".notices`, column: sql`created_at` };

@Injectable()
export class NoticePruning implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly background: Background,
  ) {}

  onApplicationBootstrap(): void {
    this.background.prune('old notices', () =>
      pruneBefore(this.database, AGE, new Date(this.clock.now() - KEPT_MS)),
    );
  }
}
