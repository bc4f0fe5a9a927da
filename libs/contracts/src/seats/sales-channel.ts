import { z } from 'zod';

export const salesChannelSchema = z.enum(['station', 'web', 'phone', 'agent', 'mobile']);
export type SalesChannel = z.infer<typeof salesChannelSchema>;

export const SALES_CHANNEL_BITS: Readonly<Record<SalesChannel, number>> = {
  station: 1,
  web: 2,
  phone: 4,
  agent: 8,
  mobile: 16,
};
