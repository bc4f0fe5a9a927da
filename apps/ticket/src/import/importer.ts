import { Injectable } from '@nestjs/common';
import { Problem, type ImportReport } from '#contracts';
import type { Review } from '#feed';
import { Clock, Database, sql } from '#platform';
import type { TimetableData } from '#timetable';
import { CatalogStore, type FilesInUse } from '../catalog/catalog-store.js';
import { Catalog } from '../catalog/catalog.js';
import type { Files, StoredFeed } from '../catalog/stored-files.js';
import { soldRunChanges } from '../runs/sold-run-changes.js';
import { Stock } from '../stock/stock.js';
import { inWorker } from './in-worker.js';

type Reviewer = (files: Files & { now: number }) => Review | Promise<Review>;

const reviewInWorker: Reviewer = (files) => inWorker('review', files);

interface Plan extends Review {
  report: ImportReport;
  /** Of the catalog that it was checked against. */
  version: number;
}

/** Puts a feed, an operator file or both in use. The one that isn't given stays as it is. */
@Injectable()
export class Importer {
  constructor(
    private readonly catalogs: CatalogStore,
    private readonly stock: Stock,
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Refuses what `apply` would, except that it only warns of an expired feed. */
  async check(files: Files): Promise<ImportReport> {
    return (await this.plan(files, reviewInWorker)).report;
  }

  async apply(files: Files, review = reviewInWorker): Promise<ImportReport> {
    const { report, operator, expiry, version } = await this.plan(files, review);
    if (files.feed && expiry) throw new Problem('invalid_timetable', expiry);
    if (!report.changed || (await this.catalogs.replace(version, files, operator))) return report;
    // Another import got in first, so these files must be checked against what it brought.
    return this.apply(files, review);
  }

  private async plan(given: Files, review: Reviewer): Promise<Plan> {
    if (!given.feed && given.operatorFile === undefined) {
      throw new Problem('invalid_timetable', 'Upload a feed or an operator file first');
    }
    const inUse = await this.catalogs.filesInUse();
    const feed = given.feed ?? inUse.feed;
    const operatorFile = given.operatorFile ?? inUse.operatorFile;
    const reviewed = await review({ feed, operatorFile, now: this.clock.now() });
    await this.keepCurrency(inUse, reviewed);
    const report = {
      ...reviewed.report,
      skipped: given.feed?.report.skipped ?? [],
      soldRuns: await this.soldRuns(feed, reviewed),
      changed: feed?.timetable !== inUse.feed?.timetable || operatorFile !== inUse.operatorFile,
    };
    return { ...reviewed, report, version: inUse.version };
  }

  /** A change of ticket, or a waitlist's prepayment, would set one currency against the other. */
  private async keepCurrency({ currency }: FilesInUse, { operator }: Review): Promise<void> {
    if (!currency || operator?.currency === currency) return;
    const live = await this.database.query(sql`
      SELECT FROM ticket.claims WHERE upper(travel) > ${this.clock.now()}
      UNION ALL SELECT FROM ticket.waitlist_requests WHERE due_at IS NOT NULL
      LIMIT 1`);
    if (live.length === 0) return;
    throw new Problem(
      'invalid_timetable',
      `The currency can't change from ${currency} while tickets or waitlist requests are live. ` +
        'Wait until their trains have arrived, or start a new installation.',
    );
  }

  private async soldRuns(
    feed: StoredFeed | undefined,
    { operator }: Review,
  ): Promise<ImportReport['soldRuns']> {
    const sold = [...this.stock.storedRuns()];
    if (!feed || sold.length === 0) return [];
    const proposed = new Catalog(0, JSON.parse(feed.timetable) as TimetableData, operator);
    return soldRunChanges(proposed, sold);
  }
}
