/** The feed as a whole can't be used. The message says why, in words for its owner. */
export class FeedError extends Error {
  override readonly name = 'FeedError';
}

/** One row can't be used. It is reported, and the rest of the feed is still read. */
export class RowFault extends Error {
  /** `line` names the row, when that isn't the one being read. */
  constructor(
    reason: string,
    readonly line?: number,
  ) {
    super(reason);
  }
}
