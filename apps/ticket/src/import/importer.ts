import { Injectable } from '@nestjs/common';
import { Problem, type ImportReport } from '#contracts';
import type { Review } from '#feed';
import { Clock, Database, type Queries } from '#platform';
import type { TimetableData } from '#timetable';
import { CatalogStore } from '../catalog/catalog-store.js';
import { Catalog } from '../catalog/catalog.js';
import type { Files, StoredFeed } from '../catalog/stored-files.js';
import { soldRunChanges } from '../runs/sold-run-changes.js';
import { Stock } from '../stock/stock.js';
import { fenceOffOlderCatalogs, requireNothingLive } from './currency-change.js';
import { inWorker } from './in-worker.js';

type Reviewer = (files: Files & { now: number }) => Review | Promise<Review>;

const reviewInWorker: Reviewer = (files) => inWorker('review', files);

interface Plan extends Review {
  report: ImportReport;
  /** Of the catalog that it was checked against. */
  version: number;
  /** Null unless the currency changes. */
  formerCurrency: string | null;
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
    const plan = await this.plan(files, review);
    const { report, operator, expiry, version } = plan;
    if (files.feed && expiry) throw new Problem('invalid_timetable', expiry);
    if (!report.changed) return report;
    const confirm = (transaction: Queries): Promise<void> => this.confirm(plan, transaction);
    if (await this.catalogs.replace(version, { ...files, operator }, confirm)) return report;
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
    const formerCurrency = reviewed.operator?.currency === inUse.currency ? null : inUse.currency;
    if (formerCurrency) await requireNothingLive(this.database, formerCurrency, this.clock.now());
    const report = {
      ...reviewed.report,
      skipped: given.feed?.report.skipped ?? [],
      soldRuns: await this.soldRuns(feed, reviewed),
      changed: feed?.timetable !== inUse.feed?.timetable || operatorFile !== inUse.operatorFile,
    };
    return { ...reviewed, report, version: inUse.version, formerCurrency };
  }

  /** A sale may have come since the plan was made, or be on its way. */
  private async confirm({ formerCurrency }: Plan, transaction: Queries): Promise<void> {
    if (!formerCurrency) return;
    await fenceOffOlderCatalogs(transaction, this.clock.now());
    await requireNothingLive(transaction, formerCurrency, this.clock.now());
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
