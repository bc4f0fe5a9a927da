import { sumOf, type FeedProgress } from '#contracts';
import { readCsv } from './csv.js';
import { FeedError, RowFault } from './feed-error.js';
import type { FeedFiles, TableName } from './feed-files.js';
import { FEED_LIMITS } from './limits.js';
import { Row } from './row.js';

export interface SkippedRow {
  file: string;
  line: number;
  reason: string;
}

/** Told of each file before it is read, with the share of the feed (0 to 1) read so far. */
export type ProgressListener = (progress: FeedProgress) => void;

/** The feed's tables, and the rows skipped in them so far. */
export class Tables {
  readonly skipped: SkippedRow[] = [];
  private readonly totalBytes: number;
  private bytesRead = 0;

  constructor(
    private readonly files: FeedFiles,
    private readonly onProgress?: ProgressListener,
  ) {
    this.totalBytes = sumOf([...files.values()], ({ length }) => length);
  }

  /** Refuses the feed unless it has one of these tables. */
  require(...tables: TableName[]): void {
    if (tables.some((table) => this.files.has(table))) return;
    throw new FeedError(`The feed has no ${tables.map((table) => `${table}.txt`).join(' or ')}.`);
  }

  /** Visits each row, and skips those with a fault. `onFault` can drop what depends on them. */
  async read(
    table: TableName,
    requiredColumns: readonly string[],
    visit: (row: Row) => void,
    onFault?: (row: Row) => void,
  ): Promise<void> {
    const bytes = this.files.get(table);
    if (!bytes?.length) return;
    const file = `${table}.txt`;
    this.onProgress?.({ file, fraction: this.bytesRead / this.totalBytes });
    await readCsv(file, bytes, requiredColumns, (cells) => {
      const row = new Row(cells);
      const isRead = this.attempt(table, row.line, () => {
        row.checkWidth();
        visit(row);
      });
      if (!isRead && onFault) this.attempt(table, row.line, () => onFault(row));
    });
    this.bytesRead += bytes.length;
  }

  /** Does some work for a row, and says whether it was free of faults. */
  attempt(table: TableName, line: number, work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (!(error instanceof RowFault)) throw error;
      this.skip(table, error.line ?? line, error.message);
      return false;
    }
  }

  skip(table: TableName, line: number, reason: string): void {
    if (this.skipped.push({ file: `${table}.txt`, line, reason }) > FEED_LIMITS.skippedRows) {
      throw this.unusable(`More than ${FEED_LIMITS.skippedRows} rows can't be read.`);
    }
  }

  /** An error that also names the first faults, since later ones tend to follow from them. */
  unusable(reason: string): FeedError {
    const faults = this.skipped.slice(0, 3);
    const lines = faults.map((fault) => `${fault.file}, line ${fault.line}: ${fault.reason}.`);
    return new FeedError([reason, ...lines].join('\n'));
  }
}

/** The id that a row defines, which no earlier row may have. */
export function newId(row: Row, column: string, earlier: ReadonlyMap<string, unknown>): string {
  const id = row.requiredId(column);
  return earlier.has(id) ? row.refuse(column, 'is already used by an earlier row') : id;
}
