import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { idSchema } from '../http/values.js';
import { byRunId } from '../ticket/search-api.js';
import { ticketSchema } from './order.js';

const manifestEntrySchema = z.object({ ...ticketSchema.shape, orderId: idSchema });
export type ManifestEntry = z.infer<typeof manifestEntrySchema>;

const manifest = { method: 'GET', access: ['operator', 'conductor'], params: byRunId } as const;

export const manifestApi = defineApi('order', {
  getManifest: {
    ...manifest,
    path: '/operator/runs/:runId/manifest',
    summary: 'The tickets issued for a run, by carriage and seat',
    response: z.object({ tickets: z.array(manifestEntrySchema) }),
  },
  exportManifest: {
    ...manifest,
    path: '/operator/runs/:runId/manifest.csv',
    summary: 'The manifest as CSV',
    response: z.string(),
    produces: 'text/csv',
  },
});
