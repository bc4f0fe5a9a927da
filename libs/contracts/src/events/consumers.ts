import { closeDue, orderChanged } from '../order/events.js';
import { paymentReceived, refundPaid, refundRequested } from '../pay/events.js';
import type { ServiceName } from '../services.js';
import { replacementHeld, runCancelled, runRetimed, seatsBooked } from '../ticket/events.js';
import { noticeRaised } from '../user/notices.js';
import { staffActed } from '../user/oversight-api.js';
import type { Topic } from './topic.js';

const namesOf = (...topics: Topic[]): string[] => topics.map(({ name }) => name);

/** What each service consumes. An event stays in its outbox until all of these have handled it. */
export const TOPICS_CONSUMED: Record<ServiceName, string[]> = {
  ticket: namesOf(orderChanged, paymentReceived),
  order: namesOf(seatsBooked, replacementHeld, runCancelled, runRetimed, closeDue, paymentReceived),
  pay: namesOf(refundRequested),
  user: namesOf(orderChanged, refundPaid, noticeRaised, staffActed),
};
