import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { byId, idSchema } from '../http/values.js';
import { soldRunChangeSchema } from './run-api.js';

const MEGABYTE = 1024 * 1024;
export const MAX_FEED_ZIP_BYTES = 256 * MEGABYTE;
export const MAX_OPERATOR_FILE_BYTES = 2 * MEGABYTE;

const feedProgressSchema = z.object({
  file: z.string(),
  fraction: z.number().describe('The share of the feed read so far, from 0 to 1'),
});
export type FeedProgress = z.infer<typeof feedProgressSchema>;

const importSchema = z
  .object({
    id: idSchema,
    hasFeed: z.boolean(),
    hasOperatorFile: z.boolean(),
    progress: feedProgressSchema.nullable().describe('Null unless a feed is being read'),
  })
  .meta({ id: 'Import' });
export type Import = z.infer<typeof importSchema>;

const importReportSchema = z
  .object({
    stations: z.int(),
    trains: z.int().describe('Readable trips, expired ones included'),
    skipped: z.array(z.object({ file: z.string(), line: z.int(), reason: z.string() })),
    firstDate: z.iso.date().nullable().describe('Of service. Null while there is no timetable'),
    lastDate: z.iso.date().nullable(),
    unsellableTrains: z.array(z.object({ trainNumber: z.string(), reason: z.string() })),
    unknownStationCodes: z
      .array(z.string())
      .describe('Named by the operator file and missing from the timetable'),
    soldRuns: z.array(soldRunChangeSchema),
    warnings: z.array(z.string()),
    changed: z.boolean().describe('False if the same files are already in use'),
  })
  .meta({ id: 'ImportReport' });
export type ImportReport = z.infer<typeof importReportSchema>;

const access = ['operator'] as const;
const yaml = 'application/yaml';

export const importApi = defineApi('ticket', {
  startImport: {
    method: 'POST',
    path: '/imports',
    access,
    summary: 'Start an import',
    description:
      'Upload a feed, an operator file or both to it, read its report, then apply it. ' +
      'It is kept for a day.',
    status: 201,
    response: importSchema,
  },
  getImport: {
    method: 'GET',
    path: '/imports/:id',
    access,
    summary: "An import's files, and how far its feed has been read",
    params: byId,
    response: importSchema,
  },
  uploadFeed: {
    method: 'PUT',
    path: '/imports/:id/feed',
    access,
    summary: 'Give an import its GTFS zip',
    description: 'Answers once the feed is read. Meanwhile, the import shows the progress.',
    params: byId,
    upload: { contentType: 'application/zip', maxBytes: MAX_FEED_ZIP_BYTES },
    response: importSchema,
    refusals: ['invalid_timetable'],
  },
  uploadOperatorFile: {
    method: 'PUT',
    path: '/imports/:id/operator-file',
    access,
    summary: 'Give an import its operator file',
    params: byId,
    upload: { contentType: yaml, maxBytes: MAX_OPERATOR_FILE_BYTES },
    response: importSchema,
    refusals: ['invalid_timetable'],
  },
  draftOperatorFile: {
    method: 'GET',
    path: '/imports/:id/draft-operator-file',
    access,
    slow: true,
    summary: "An operator file to start from, for the import's feed",
    params: byId,
    produces: yaml,
    response: z.string(),
    refusals: ['invalid_timetable'],
  },
  checkImport: {
    method: 'GET',
    path: '/imports/:id/report',
    access,
    slow: true,
    summary: 'What applying an import would do, or why it would be refused',
    description:
      'A file that the import lacks is taken from what is in use. ' +
      'An expired feed is only a warning here, but cannot be applied.',
    params: byId,
    response: importReportSchema,
    refusals: ['invalid_timetable'],
  },
  applyImport: {
    method: 'POST',
    path: '/imports/:id/apply',
    access,
    slow: true,
    summary: "Put an import's files in use, together or not at all",
    params: byId,
    response: importReportSchema,
    refusals: ['invalid_timetable'],
  },
  getOperatorFile: {
    method: 'GET',
    path: '/operator-file',
    access,
    summary: 'The operator file in use, as it was written',
    produces: yaml,
    response: z.string(),
    refusals: ['not_found'],
  },
});
