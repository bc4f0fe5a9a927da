import { MAX_FEED_ZIP_BYTES } from '#contracts';

export const MEGABYTE = 1024 * 1024;

/** The limits on table size and stop times are some thirty times China's whole network. */
export const FEED_LIMITS = {
  zipBytes: MAX_FEED_ZIP_BYTES,
  zipEntries: 1000,
  /** All the tables that are read, unzipped. */
  tableBytes: 128 * MEGABYTE,
  rowsInTable: 3_000_000,
  rowLength: 100_000,
  cellLength: 500,
  /** With frequencies written out. */
  stopTimes: 3_000_000,
  stopsInTrip: 1000,
  tripHours: 720,
  skippedRows: 100_000,
} as const;
