import { isMalformedOnPurpose } from '../faults/events.js';
import type { Breach, Evidence } from './evidence.js';

/** Any other dead letter is work that waits for an operator. */
export function* onlyMalformedEventsAreSetAside(evidence: Evidence): Generator<Breach> {
  const { deadLetters, malformedMarks } = evidence;
  for (const { topic, message, reason } of deadLetters) {
    if (isMalformedOnPurpose(message)) continue;
    yield { rule: 'good event set aside', subject: `${topic} ${message}`, detail: reason };
  }
  for (const mark of malformedMarks) {
    if (deadLetters.some(({ message }) => message.includes(mark))) continue;
    yield { rule: 'malformed event not set aside', subject: mark, detail: 'no dead letter has it' };
  }
}
