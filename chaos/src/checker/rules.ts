import { onlyMalformedEventsAreSetAside } from './dead-letters.js';
import type { Breach, Evidence } from './evidence.js';
import { ledgerBalances, moneyIsTicketsOrRefunds } from './money.js';
import { keysActOnce, nothingAcknowledgedIsLost, nothingAcknowledgedIsUndone } from './orders.js';
import { countsAreTrue, noDoubleSale, nothingIsOverdue } from './seats.js';

const RULES = [
  noDoubleSale,
  nothingAcknowledgedIsLost,
  nothingAcknowledgedIsUndone,
  keysActOnce,
  moneyIsTicketsOrRefunds,
  ledgerBalances,
  nothingIsOverdue,
  countsAreTrue,
  onlyMalformedEventsAreSetAside,
];

export function breachesIn(evidence: Evidence): Breach[] {
  return RULES.flatMap((rule) => [...rule(evidence)]);
}
