import { z } from 'zod';
import {
  berthLevelSchema,
  carriageNumberSchema,
  seatClassNameSchema,
  seatLabelSchema,
  typedLabelSchema,
  type Accommodation,
} from './labels.js';

function hasNoRepeats(items: readonly string[]): boolean {
  return new Set(items).size === items.length;
}

const everyCarriage = {
  seatClass: seatClassNameSchema.describe('The class that its seats or berths are sold as'),
  standing: z
    .strictObject({
      seatClass: seatClassNameSchema.describe('The class that standing room is sold as'),
      places: z.int().min(1).max(500).describe('How many may stand on any one leg'),
    })
    .optional()
    .describe('Standing room in this carriage'),
};

const letteredSeatsSchema = z
  .strictObject({
    kind: z.literal('seats').describe('Seats named by row and letter'),
    ...everyCarriage,
    rows: z.int().min(1).max(99).describe('How many rows it has'),
    pattern: typedLabelSchema
      .regex(/^[A-Z]+(\|[A-Z]+)*$/, 'A pattern is letters with | for the aisle, such as "ABC|DF"')
      .refine((pattern) => hasNoRepeats(pattern.match(/[A-Z]/g) ?? []), 'A letter appears twice')
      .describe('One row from window to window, with | for the aisle: "ABC|DF"'),
    missing: z
      .array(seatLabelSchema)
      .max(200)
      .optional()
      .describe('Seats that the pattern implies but the carriage lacks: ["01C"]'),
  })
  .superRefine(({ rows, pattern, missing = [] }, context) => {
    missing.forEach((seat, index) => {
      const row = Number.parseInt(seat, 10);
      if (row >= 1 && row <= rows && pattern.includes(seat.slice(-1))) return;
      const message = `${seat} is not among ${rows} rows of ${pattern}`;
      context.addIssue({ code: 'custom', path: ['missing', index], message });
    });
  });

const numberedSeatsSchema = z.strictObject({
  kind: z.literal('numbered-seats').describe('Seats named by number alone'),
  ...everyCarriage,
  seats: z.int().min(1).max(999).describe('How many seats it has; the last row may be short'),
  pattern: typedLabelSchema
    .regex(
      /^[1-6](\+[1-6]){0,2}$/,
      'A pattern counts the seats on each side of the aisle, such as "3+2"',
    )
    .describe('The seats on each side of the aisle: "3+2"'),
});

const berthsSchema = z.strictObject({
  kind: z.literal('berths').describe('Berths in bays or compartments'),
  ...everyCarriage,
  bays: z.int().min(1).max(49).describe('How many bays or compartments it has'),
  levels: z
    .array(berthLevelSchema)
    .min(1)
    .max(3)
    .refine(hasNoRepeats, 'A level appears twice')
    .describe('The berths of one stack'),
  stacks: z.int().min(1).max(2).optional().describe('Stacks in a bay; 2 unless given'),
});

export const carriageSchema = z.discriminatedUnion('kind', [
  letteredSeatsSchema,
  numberedSeatsSchema,
  berthsSchema,
]);
export type Carriage = z.infer<typeof carriageSchema>;

/** The seat classes that a carriage sells, and what a passenger gets in each. */
export function accommodationsOf(carriage: Carriage): [seatClass: string, kind: Accommodation][] {
  const kind = carriage.kind === 'berths' ? 'berths' : 'seats';
  return carriage.standing
    ? [
        [carriage.seatClass, kind],
        [carriage.standing.seatClass, 'standing'],
      ]
    : [[carriage.seatClass, kind]];
}

export const formationSchema = z
  .array(
    z.strictObject({
      number: carriageNumberSchema.describe('Given twice for a carriage of two classes'),
      carriage: carriageSchema,
    }),
  )
  .min(1)
  .max(64)
  .superRefine((formation, context) => {
    const kinds = new Map<string, Accommodation>();
    for (const [seatClass, kind] of formation.flatMap(({ carriage }) =>
      accommodationsOf(carriage),
    )) {
      const earlier = kinds.get(seatClass) ?? kind;
      if (earlier !== kind)
        context.addIssue(`Class "${seatClass}" can't be both ${earlier} and ${kind}`);
      kinds.set(seatClass, kind);
    }
  })
  .describe('The carriages of a train, in order');
export type Formation = readonly Readonly<z.infer<typeof formationSchema>[number]>[];
