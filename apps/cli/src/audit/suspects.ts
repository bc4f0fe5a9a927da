import { setTimeout as sleep } from 'node:timers/promises';
import { NIL } from 'uuid';
import { SECOND, sumOf } from '#contracts';
import type { ServiceClient } from '#platform';
import { disagreement, type Beliefs } from './compare.js';
import { pagesOf } from './pages.js';

/** Longer than an event can wait in the outbox of a process that has just died. */
const SETTLING_MS = 12 * SECOND;
const PAUSE_MS = 250;

/** By order id, how the services disagree. */
type Faults = Map<string, string>;

function faultsIn(page: Beliefs[]): Faults {
  const faults: Faults = new Map();
  for (const beliefs of page) {
    const fault = disagreement(beliefs);
    if (fault) faults.set(beliefs.orderId, fault);
  }
  return faults;
}

/** Orders that the services disagree on, perhaps only because an event is on its way. */
export class Suspects {
  /** Kept apart by the page they were found on, so that the pages between are not read again. */
  private readonly groups: Faults[] = [];

  constructor(private readonly services: ServiceClient) {}

  get count(): number {
    return sumOf(this.groups, ({ size }) => size);
  }

  addFrom(page: Beliefs[]): void {
    const faults = faultsIn(page);
    if (faults.size > 0) this.groups.push(faults);
  }

  /** Asks again until none has cleared up for a while, and gives up the rest as breaches. */
  async settle(): Promise<string[]> {
    let lastProgress = performance.now();
    while (this.count > 0 && performance.now() - lastProgress < SETTLING_MS) {
      await sleep(PAUSE_MS);
      const before = this.count;
      for (const group of this.groups.splice(0)) this.addFrom(await this.readAgain(group));
      if (this.count < before) lastProgress = performance.now();
    }
    const faults = this.groups.splice(0).flatMap((group) => [...group]);
    return faults.map(([orderId, fault]) => `Order ${orderId}: ${fault}`);
  }

  private async readAgain(group: Faults): Promise<Beliefs[]> {
    const ids = [...group.keys()].sort();
    const range = { first: ids.at(0) ?? NIL, last: ids.at(-1) ?? NIL };
    const found: Beliefs[] = [];
    for await (const page of pagesOf(this.services, range)) {
      found.push(...page.filter(({ orderId }) => group.has(orderId)));
    }
    return found;
  }
}
