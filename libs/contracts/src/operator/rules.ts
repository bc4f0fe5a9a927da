import { z } from 'zod';
import {
  amount,
  boundedRecord,
  identifier,
  isAscending,
  label,
  percent,
  roundingStep,
  timeOfDay,
  wholeNumber,
} from './fields.js';

const selling = z.strictObject({
  presaleDays: wholeNumber(1, 366, 15).describe('Days on sale, today included.'),
  releaseTime: timeOfDay
    .default('08:00')
    .describe('When a new day goes on sale, by the clock of the boarding station.'),
  stationReleaseTimes: boundedRecord(label, timeOfDay, 50_000)
    .default({})
    .describe('Stations with a release time of their own, by station code.'),
  stopSellingMinutes: wholeNumber(0, 1440, 25).describe(
    'Sales stop this long before departure from the boarding station.',
  ),
  paymentMinutes: wholeNumber(1, 1440, 10).describe('Time to pay before an order expires.'),
  maxPassengers: wholeNumber(1, 50, 9).describe('Passengers in one order.'),
  maxSavedPassengers: wholeNumber(1, 1000, 30).describe('Passengers that an account can save.'),
  oneUnpaidOrder: z
    .boolean()
    .default(true)
    .describe('An account must pay or cancel its order before it books again.'),
  maxCancellationsPerDay: wholeNumber(1, 1_000_000, 3).describe(
    "This many cancelled or expired orders stop an account's buying until midnight.",
  ),
});

const share = percent.describe('The share of the full fare that they pay.');
const shareByClass = boundedRecord(identifier, percent, 100).describe(
  'Seat classes in which they pay another share.',
);
const halfFare = z.strictObject({
  percent: share.default(50),
  percentByClass: shareByClass.default({}),
});

const categories = z.strictObject({
  child: halfFare
    .extend({
      underAge: wholeNumber(0, 26, 14).describe('A child is under this age on the travel date.'),
      needsAdult: z.boolean().default(true).describe('A child must travel with an adult.'),
    })
    .prefault({})
    .describe('Children who take a seat.'),
  student: z
    .strictObject({
      percent: share.default(100),
      percentByClass: shareByClass.default({
        'hard-seat': 50,
        second: 75,
        first: 75,
        business: 75,
      }),
    })
    .prefault({})
    .describe('Students.'),
  disabledServiceMember: halfFare.prefault({}).describe('Disabled service members.'),
  seniorAge: wholeNumber(0, 150, 60).describe('Passengers over this age get lower berths first.'),
});

const hoursBefore = z
  .number()
  .min(0)
  .max(8784)
  .describe('Applies this long or more before departure.');

function tiers<Tier extends z.ZodType<{ hoursBefore: number }>>(tier: Tier): z.ZodArray<Tier> {
  return z
    .array(tier)
    .max(20)
    .refine(
      (list) => isAscending(list.map((each) => -each.hoursBefore)),
      'List the tiers from the most hours before departure to the fewest',
    );
}

const refund = z.strictObject({
  freeDays: wholeNumber(0, 367, 8).describe('No fee this many calendar days or more ahead.'),
  fees: tiers(z.strictObject({ hoursBefore, percent: percent.describe('The share of the fare.') }))
    .default([
      { hoursBefore: 48, percent: 5 },
      { hoursBefore: 24, percent: 10 },
      { hoursBefore: 0, percent: 20 },
    ])
    .describe('The first tier that applies sets the fee. After the last there is no refund.'),
  postponedPercent: percent
    .default(5)
    .describe('The least fee for a ticket changed to a later train once its free days had ended.'),
  minimumFee: amount.default(2).describe('The least refund or change fee, where one is due.'),
  roundTo: roundingStep,
});

const changeFee = z.strictObject({
  percent: percent.describe("The fee for a train on or before the ticket's date."),
  laterDatePercent: percent.describe('The fee for a train on a later date.'),
});

const change = z.strictObject({
  maxChanges: wholeNumber(0, 10, 1).describe('How often one ticket can be changed.'),
  fees: tiers(changeFee.extend({ hoursBefore }))
    .default([
      { hoursBefore: 48, percent: 0, laterDatePercent: 0 },
      { hoursBefore: 24, percent: 0, laterDatePercent: 5 },
      { hoursBefore: 0, percent: 0, laterDatePercent: 15 },
    ])
    .describe('The first tier that applies sets the fee, as a share of the lower fare.'),
  afterDeparture: changeFee
    .nullable()
    .default({ percent: 0, laterDatePercent: 40 })
    .describe('The fee from departure until midnight; null forbids such changes.'),
  destinationHours: wholeNumber(0, 8784, 48).describe(
    'The destination can change only this long or more before departure.',
  ),
});

const waitlist = z.strictObject({
  maxRequests: wholeNumber(0, 100, 6).describe('Open requests of one account.'),
  maxChoices: wholeNumber(1, 200, 60).describe('Choices of run and class in one request.'),
  maxDates: wholeNumber(1, 30, 3).describe('Travel dates in one request.'),
  deadlineMinutes: wholeNumber(0, 10_080, 20).describe(
    'The latest deadline, counted back from departure.',
  ),
});

const transfers = z.strictObject({
  sameStationMinutes: wholeNumber(0, 1440, 20).describe('Least time to change in one station.'),
  sameCityMinutes: wholeNumber(0, 1440, 120).describe('Least time to cross a city.'),
  maxWaitHours: wholeNumber(1, 72, 24).describe('Longest wait between two trains.'),
});

const MOST_REQUESTS = 10_000_000;

const rateLimits = z.strictObject({
  failedLogins: wholeNumber(1, MOST_REQUESTS, 10).describe(
    'Failed logins for one login name from one address.',
  ),
  failedLoginMinutes: wholeNumber(1, 1440, 15).describe('How long a failed login counts.'),
  accountPerSecond: wholeNumber(1, MOST_REQUESTS, 20).describe('Requests from one account.'),
  addressPerSecond: wholeNumber(1, MOST_REQUESTS, 200).describe('Requests from one address.'),
  registrationsPerHour: wholeNumber(1, MOST_REQUESTS, 300).describe(
    'Registrations from one address.',
  ),
});

export const rulesSchema = z.strictObject({
  selling: selling.prefault({}).describe('When and how much a buyer can book.'),
  categories: categories.prefault({}).describe('Who pays less than the full fare.'),
  refund: refund.prefault({}).describe('Fees for giving a ticket back.'),
  change: change.prefault({}).describe('Fees for changing a ticket.'),
  waitlist: waitlist.prefault({}).describe('Limits of the waitlist.'),
  transfers: transfers.prefault({}).describe('Connection times in a journey with transfers.'),
  rateLimits: rateLimits.prefault({}).describe('Limits that the gateway enforces.'),
});
export type Rules = z.infer<typeof rulesSchema>;

export const DEFAULT_RULES: Rules = rulesSchema.parse({});
