import { Injectable } from '@nestjs/common';
import { Problem, type ImportReport } from '#contracts';
import type { Review } from '#feed';
import { Clock, Database, type Queries } from '#platform';
import type { RenamedRuns, TimetableData } from '#timetable';
import { CatalogStore } from '../catalog/catalog-store.js';
import type { Files, StoredFeed } from '../catalog/stored-files.js';
import { soldRunChanges } from '../runs/sold-run-changes.js';
import { Stock } from '../stock/stock.js';
import { fenceOffOlderCatalogs, requireNothingLive } from './currency-change.js';
import { inWorker } from './in-worker.js';
import { Proposal } from './proposal.js';

type Reviewer = (files: Files & { now: number }) => Review | Promise<Review>;

const reviewInWorker: Reviewer = (files) => inWorker('review', files);

interface Plan extends Review {
  report: ImportReport;
  /** Of the catalog that it was checked against. */
  version: number;
  /** Null unless the currency changes. */
  formerCurrency: string | null;
  /** Absent while there is no feed. */
  proposal: Proposal | undefined;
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
    const confirm = (transaction: Queries): Promise<RenamedRuns> => this.confirm(plan, transaction);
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
    const proposal = feed && (await this.propose(feed, reviewed));
    const sold = [...this.stock.storedRuns()];
    const report = {
      ...reviewed.report,
      skipped: given.feed?.report.skipped ?? [],
      soldRuns: proposal && sold.length > 0 ? await soldRunChanges(proposal.catalog(), sold) : [],
      changed: feed?.timetable !== inUse.feed?.timetable || operatorFile !== inUse.operatorFile,
    };
    return { ...reviewed, report, version: inUse.version, formerCurrency, proposal };
  }

  private async propose(feed: StoredFeed, { operator }: Review): Promise<Proposal> {
    const data = JSON.parse(feed.timetable) as TimetableData;
    const proposal = new Proposal(data, operator, this.clock.now());
    await proposal.allowForPinnedRuns(this.database);
    return proposal;
  }

  /** A sale may have come since the plan was made, or be on its way. */
  private async confirm(plan: Plan, transaction: Queries): Promise<RenamedRuns> {
    const { formerCurrency, proposal } = plan;
    await proposal?.allowForPinnedRuns(transaction);
    if (formerCurrency) {
      await fenceOffOlderCatalogs(transaction, this.clock.now());
      await requireNothingLive(transaction, formerCurrency, this.clock.now());
    }
    return proposal?.renamedRuns ?? {};
  }
}
