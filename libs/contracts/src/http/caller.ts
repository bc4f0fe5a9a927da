import { z } from 'zod';
import type { SalesChannel } from '../seats/index.js';
import type { Cause } from './cause.js';

export const roleSchema = z.enum(['passenger', 'clerk', 'agent', 'conductor', 'operator']);
export type Role = z.infer<typeof roleSchema>;

/** Who is calling, as the gateway read it from a verified token. */
export interface Caller {
  accountId: string;
  /** Absent when a service calls on an account's behalf. */
  sessionId?: string;
  role: Role;
  channel: SalesChannel;
  /** The request in hand. A call made as this caller hands it on. */
  cause?: Cause;
}

/** Set by the gateway and the services alone: the gateway never passes on a client's. */
export const CALLER_HEADER = 'x-railhead-caller';
export const ADDRESS_HEADER = 'x-railhead-address';
export const INTERNAL_KEY_HEADER = 'x-railhead-key';
