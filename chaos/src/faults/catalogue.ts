import { MINUTE, SECOND } from '#contracts';
import { replayEvents, sendMalformedEvents } from './events.js';
import type { Injection } from './fault.js';
import { loseReplies, slowLinks } from './links.js';
import { killAll, killOne } from './processes.js';
import { callBack, timeOutProvider } from './provider.js';
import { flushRedis, restoreOldSnapshot, stallLockHolder } from './redis.js';

interface Fault {
  /** Two faults that touch the same thing never overlap. */
  touches: string[];
  inject: Injection;
}

const PROVIDER_FAULTS = {
  'provider-timeouts': { touches: ['provider'], inject: timeOutProvider },
  'late-callbacks': { touches: ['callbacks'], inject: callBack('late') },
  'repeated-callbacks': { touches: ['callbacks'], inject: callBack('repeated') },
  'missing-callbacks': { touches: ['callbacks'], inject: callBack('missing') },
};

const STACK_FAULTS = {
  'kill-gateway': { touches: ['gateway'], inject: killOne('gateway', SECOND) },
  'kill-ticket': { touches: ['ticket'], inject: killOne('ticket', SECOND) },
  'kill-order': { touches: ['order'], inject: killOne('order', SECOND) },
  'kill-pay': { touches: ['pay'], inject: killOne('pay', SECOND) },
  'kill-user': { touches: ['user'], inject: killOne('user', SECOND) },
  'pay-down': { touches: ['pay'], inject: killAll('pay', 4 * SECOND) },
  // Without PostgreSQL no lock is held for long enough to be caught.
  'stall-lock-holder': { touches: ['ticket', 'redis', 'postgres'], inject: stallLockHolder },
  'flush-redis': { touches: ['redis'], inject: flushRedis },
  'redis-down': { touches: ['redis'], inject: killAll('redis', 6 * SECOND) },
  'old-redis-snapshot': { touches: ['redis'], inject: restoreOldSnapshot },
  'postgres-down': { touches: ['postgres'], inject: killAll('postgres', 6 * SECOND) },
  'kafka-down': { touches: ['kafka'], inject: killAll('kafka', MINUTE) },
  'replayed-events': { touches: ['kafka'], inject: replayEvents },
  'malformed-events': { touches: ['kafka'], inject: sendMalformedEvents },
  'lost-replies': { touches: ['links'], inject: loseReplies },
  'slow-links': { touches: ['links'], inject: slowLinks },
  ...PROVIDER_FAULTS,
};

const STANDALONE_FAULTS = {
  'kill-standalone': { touches: ['standalone'], inject: killAll('standalone', 0) },
  ...PROVIDER_FAULTS,
};

export type FaultName = keyof typeof STACK_FAULTS | keyof typeof STANDALONE_FAULTS;

export const FAULTS: Record<FaultName, Fault> = { ...STACK_FAULTS, ...STANDALONE_FAULTS };

export function faultsOf(standalone = false): FaultName[] {
  return Object.keys(standalone ? STANDALONE_FAULTS : STACK_FAULTS) as FaultName[];
}
