import { Injectable, type OnApplicationBootstrap, type OnModuleInit } from '@nestjs/common';
import pLimit from 'p-limit';
import { operatorSchema, type Operator } from '#contracts';
import { Background, Database, sql, type Queries } from '#platform';
import type { RenamedRuns, TimetableData } from '#timetable';
import { Catalog } from './catalog.js';
import { FILE_COLUMNS, filesIn, type FileColumns, type Files } from './stored-files.js';

const POLL_MS = 500;

interface FilesInUse extends Files {
  version: number;
  currency: string | null;
}

/** Keeps the catalog in the database, and every replica's copy of it current. */
@Injectable()
export class CatalogStore implements OnModuleInit, OnApplicationBootstrap {
  current = new Catalog(0);
  /** Runs after a newer catalog has been read, and before anything is sold from it. */
  beforeUse = (): Promise<void> => Promise.resolve();
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly database: Database,
    private readonly background: Background,
  ) {}

  onModuleInit(): Promise<void> {
    return this.refresh();
  }

  /** Not sooner, since a faulty operator file can still stop the service from starting. */
  onApplicationBootstrap(): void {
    this.background.every(POLL_MS, 'refresh the catalog', () => this.refresh());
  }

  async filesInUse(): Promise<FilesInUse> {
    const [row] = await this.database.query<FileColumns & Omit<FilesInUse, keyof Files>>(sql`
      SELECT version, operator::json ->> 'currency' AS currency, ${FILE_COLUMNS} FROM ticket.catalog`);
    if (!row) throw new Error('The catalog has no row');
    return { version: row.version, currency: row.currency, ...filesIn(row) };
  }

  /** The operator file in use, as it was written. */
  async operatorFile(): Promise<string | undefined> {
    const [row] = await this.database.query<{ text: string | null }>(
      sql`SELECT operator_file AS text FROM ticket.catalog`,
    );
    return row?.text ?? undefined;
  }

  /**
   * Stores the files that are given, unless the catalog has moved on from `version`. `confirm` runs
   * in the same transaction, while no run can be pinned. It gives the renamed runs, or throws.
   */
  async replace(
    version: number,
    files: Files & { operator: Operator | undefined },
    confirm: (transaction: Queries) => Promise<RenamedRuns>,
  ): Promise<boolean> {
    const isReplaced = await this.database.transaction(async (transaction) => {
      const [replaced] = await transaction.query(sql`
        UPDATE ticket.catalog SET
          version = version + 1,
          timetable = coalesce(${files.feed?.timetable}, timetable),
          feed_report = coalesce(${JSON.stringify(files.feed?.report)}, feed_report),
          operator_file = coalesce(${files.operatorFile}, operator_file),
          operator = ${JSON.stringify(files.operator)}
        WHERE version = ${version} RETURNING version`);
      if (!replaced) return false;
      const renamedRuns = JSON.stringify(await confirm(transaction));
      await transaction.query(sql`UPDATE ticket.catalog SET renamed_runs = ${renamedRuns}`);
      return true;
    });
    await this.refresh();
    return isReplaced;
  }

  refresh(): Promise<void> {
    return this.oneAtATime(() => this.loadNewer());
  }

  private async loadNewer(): Promise<void> {
    const [newer] = await this.database.query<{
      version: number;
      timetable: string | null;
      operator: string | null;
      renamedRuns: RenamedRuns;
    }>(sql`
      SELECT version, timetable, operator, renamed_runs AS "renamedRuns"
      FROM ticket.catalog WHERE version > ${this.current.version}`);
    if (!newer) return;
    await this.beforeUse();
    const { version, timetable, operator, renamedRuns } = newer;
    this.current = new Catalog(
      version,
      timetable ? (JSON.parse(timetable) as TimetableData) : undefined,
      operator ? operatorSchema.parse(JSON.parse(operator)) : undefined,
      renamedRuns,
    );
  }
}
