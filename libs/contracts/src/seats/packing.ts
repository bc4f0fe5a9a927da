import { z } from 'zod';

export const packingSchema = z
  .enum(['tightest-gap', 'first-fit', 'fewest-legs'])
  .default('tightest-gap')
  .describe('How to choose among seats that suit a party equally well');
export type Packing = z.infer<typeof packingSchema>;
