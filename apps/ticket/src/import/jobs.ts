import { Problem } from '#contracts';
import { draftOperatorFile, FeedError, OperatorFileError, readFeed, reviewFiles } from '#feed';
import type { Feed, ProgressListener, Review } from '#feed';
import type { TimetableData } from '#timetable';
import type { Files, StoredFeed } from '../catalog/stored-files.js';

/** The parts of an import that take long, and so run in a worker thread while sales are open. */
export const jobs = {
  read: async (source: string | Uint8Array, onProgress?: ProgressListener): Promise<StoredFeed> => {
    const { data, report } = await readFeed(source, { onProgress });
    return { timetable: JSON.stringify(data), report };
  },
  review: ({ feed, operatorFile, now }: Files & { now: number }): Review =>
    reviewFiles(feed && revive(feed), operatorFile, now),
  draft: (feed: StoredFeed): string => draftOperatorFile(revive(feed).data),
};

function revive({ timetable, report }: StoredFeed): Feed {
  return { data: JSON.parse(timetable) as TimetableData, report };
}

/** A fault in the operator's files is a refusal. Any other is thrown again. */
export function asRefusal(error: unknown): Problem {
  if (error instanceof FeedError || error instanceof OperatorFileError) {
    return new Problem('invalid_timetable', error.message);
  }
  throw error;
}
