import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import {
  dateSchema,
  idSchema,
  instantSchema,
  pageFields,
  pagingSchema,
  typedText,
} from '../http/values.js';
import { stationNameSchema, ticketSeatSchema } from '../order/order.js';
import { carriageNumberSchema, quotaSchema, seatLabelSchema } from '../seats/index.js';
import { byRunId, runStatusSchema } from './search-api.js';

const MAX_SEATS_IN_A_BLOCK = 500;

const runSummarySchema = z
  .object({
    runId: z.string(),
    trainNumber: z.string(),
    serviceDate: dateSchema,
    status: runStatusSchema,
    from: stationNameSchema,
    to: stationNameSchema,
    departsAt: instantSchema,
    arrivesAt: instantSchema,
    places: z.int().describe('Seats, berths and standing places, of every class'),
    load: z.number().describe('The share of places and legs that is sold, held or blocked: 0 to 1'),
  })
  .meta({ id: 'RunSummary' });
export type RunSummary = z.infer<typeof runSummarySchema>;

const stretchSchema = z
  .tuple([z.int(), z.int(), z.enum(['sold', 'held', 'blocked'])])
  .describe('From and to, as positions in `stops`, and why the place is taken');
export type TakenStretch = z.infer<typeof stretchSchema>;

const classOccupancySchema = z.object({
  seatClass: z.string(),
  places: z
    .array(
      ticketSeatSchema.omit({ from: true, to: true }).extend({ taken: z.array(stretchSchema) }),
    )
    .describe('From the front of the train'),
  takenPerLeg: z.array(z.int()).describe('How many places are taken on each leg'),
  quotas: z.array(
    z.object({
      quota: quotaSchema,
      places: z.array(z.int()).describe("Positions in the class's `places`"),
      opensAt: instantSchema.nullable().describe('Null if it never opens to everyone'),
    }),
  ),
});
export type ClassOccupancy = z.infer<typeof classOccupancySchema>;

const newBlockSchema = z.object({
  from: typedText(100).optional().describe("A station's code; the first stop unless given"),
  to: typedText(100).optional().describe("A station's code; the last stop unless given"),
  seats: z
    .array(z.object({ carriage: carriageNumberSchema, seat: seatLabelSchema }))
    .min(1)
    .max(MAX_SEATS_IN_A_BLOCK),
});
export type NewSeatBlock = z.infer<typeof newBlockSchema>;

const blockSchema = z
  .object({
    id: idSchema,
    from: stationNameSchema,
    to: stationNameSchema,
    seats: z.array(
      ticketSeatSchema.omit({ from: true, to: true }).extend({ seatClass: z.string() }),
    ),
  })
  .meta({ id: 'SeatBlock' });
export type SeatBlock = z.infer<typeof blockSchema>;

export const soldRunChangeSchema = z
  .object({
    runId: z.string(),
    trainNumber: z.string(),
    serviceDate: dateSchema,
    kind: z.enum(['retimed', 'changed']).describe('A changed run is kept as it was sold'),
    reason: z.string(),
    withheldRunIds: z
      .array(z.string())
      .describe('Runs that may be the same train, and so are not sold until this one is cancelled'),
  })
  .meta({ id: 'SoldRunChange' });
export type SoldRunChange = z.infer<typeof soldRunChangeSchema>;

const access = ['operator'] as const;

export const runApi = defineApi('ticket', {
  listRuns: {
    method: 'GET',
    path: '/operator/runs',
    access: ['operator', 'conductor', 'clerk'],
    summary: 'The runs of a service date, in order of departure, with their load',
    query: pagingSchema.extend({
      date: dateSchema,
      trainNumber: z
        .string()
        .max(100)
        .normalize('NFKC')
        .trim()
        .optional()
        .describe('The start of a number, in either case'),
    }),
    response: z.object({ runs: z.array(runSummarySchema), ...pageFields }),
  },
  getOccupancy: {
    method: 'GET',
    path: '/operator/runs/:runId',
    access,
    summary: "A run's places by legs, with the load of each leg and the quotas",
    params: byRunId,
    response: z.object({
      run: runSummarySchema,
      stops: z.array(stationNameSchema),
      classes: z.array(classOccupancySchema),
    }),
  },
  setSales: {
    method: 'PUT',
    path: '/operator/runs/:runId/sales',
    access,
    summary: "Suspend a run's sales, or open them again. Its tickets stay valid",
    params: byRunId,
    body: z.object({ status: runStatusSchema.exclude(['cancelled']) }),
    response: runSummarySchema,
    refusals: ['run_cancelled'],
  },
  cancelRun: {
    method: 'POST',
    path: '/operator/runs/:runId/cancel',
    access,
    summary: 'Cancel a run, for good',
    description:
      'Sales stop, unpaid orders close, every ticket is refunded in full and the waitlist drops ' +
      'the run. Cancelling it again changes nothing.',
    params: byRunId,
    response: runSummarySchema,
  },
  blockSeats: {
    method: 'POST',
    path: '/operator/runs/:runId/blocks',
    access,
    summary: 'Take seats off sale between two stops: all of them, or none',
    params: byRunId,
    body: newBlockSchema,
    status: 201,
    response: blockSchema,
    refusals: ['seat_taken', 'unknown_seat', 'invalid_trip', 'run_cancelled'],
  },
  listBlocks: {
    method: 'GET',
    path: '/operator/runs/:runId/blocks',
    access,
    summary: "A run's blocked seats, oldest block first",
    params: byRunId,
    response: z.object({ blocks: z.array(blockSchema) }),
  },
  unblockSeats: {
    method: 'DELETE',
    path: '/operator/runs/:runId/blocks/:id',
    access,
    summary: "Put a block's seats back on sale. The waitlist is served first",
    params: byRunId.extend({ id: idSchema }),
  },
  listSoldRunChanges: {
    method: 'GET',
    path: '/operator/sold-run-changes',
    access,
    summary: 'Sold runs that the timetable or the operator file no longer matches, and why',
    query: pagingSchema,
    response: z.object({ changes: z.array(soldRunChangeSchema), ...pageFields }),
  },
});
