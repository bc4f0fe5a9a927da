import type { FeedReport } from '#feed';
import { sql } from '#platform';

/** A feed that has been read. Its timetable stays JSON text, which is cheap to pass and compare. */
export interface StoredFeed {
  timetable: string;
  report: FeedReport;
}

/** What a catalog is made from. */
export interface Files {
  feed?: StoredFeed | undefined;
  operatorFile?: string | undefined;
}

export const FILE_COLUMNS = sql`timetable, feed_report AS report, operator_file AS "operatorFile"`;

export interface FileColumns {
  timetable: string | null;
  report: FeedReport | null;
  operatorFile: string | null;
}

export function filesIn({ timetable, report, operatorFile }: FileColumns): Files {
  return {
    feed: timetable && report ? { timetable, report } : undefined,
    operatorFile: operatorFile ?? undefined,
  };
}
