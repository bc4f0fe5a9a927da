import { NIL } from 'uuid';
import type { Caller } from '#contracts';

/** Whoever can run the command holds the installation's keys, and has no account. */
export const caller: Caller = { accountId: NIL, role: 'operator', channel: 'station' };
