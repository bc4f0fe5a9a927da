import {
  isoInZone,
  Problem,
  replacementHeld,
  type Cause,
  type Replacement,
  type ReplacementRequest,
} from '#contracts';
import { rows, sql } from '#platform';
import { hopefulDemands, withoutTokens } from '../booking/demands.js';
import { holdTicket } from '../booking/seating.js';
import type { Facts, Lookup } from '../stock/facts.js';
import type { Shelf } from '../stock/offer.js';
import type { PoolKey } from '../stock/run-stock.js';
import type { Demand, NOT_YET, Sale } from '../writer/command.js';
import type { Draft, Write } from '../writer/draft.js';
import type { Exchange } from './exchange.js';

const earlierReplacement: Lookup<{ id: string }, { replacement: Replacement }> = {
  columns: 'id uuid',
  query: sql`SELECT replacement FROM ticket.replacements WHERE change_id = key.id`,
};

const insertReplacements: Write<{ id: string; replacement: Replacement }> = (replacements) => [
  sql`INSERT INTO ticket.replacements SELECT * FROM ${rows(replacements, 'held (id uuid, replacement json)')}`,
];

/** Holds the new seats of a change, once. The order service's events free the old or the new. */
export class HoldReplacement implements Sale<Replacement> {
  readonly pools: readonly PoolKey[];

  constructor(
    private readonly request: ReplacementRequest,
    private readonly accountId: string,
    private readonly exchange: Exchange,
    readonly cause: Cause | undefined,
  ) {
    this.pools = request.tickets.map(({ seatClass }) => ({ runId: request.runId, seatClass }));
  }

  demands(shelf: Shelf): Demand[] | undefined {
    return hopefulDemands(this.exchange.wantsOn(shelf));
  }

  ask(facts: Facts, shelf: Shelf): void {
    facts.ask(earlierReplacement, { id: this.request.changeId });
    this.exchange.ask(facts, shelf);
  }

  decide(draft: Draft, admitted: boolean): Replacement | Problem | typeof NOT_YET {
    const { changeId, orderId } = this.request;
    const earlier = draft.facts.found(earlierReplacement, changeId);
    if (earlier[0]) return earlier[0].replacement;
    const wants = this.exchange.wantsOn(draft);
    if (wants instanceof Problem) return wants;
    if (!admitted) return withoutTokens(wants);
    const allocations = this.exchange.allocate(draft.facts, wants[0]);
    if (allocations instanceof Problem) return allocations;

    for (const allocation of allocations) holdTicket(draft, orderId, allocation);
    const { departsAt, timeZone } = wants[0].offer.from;
    const replacement = {
      changeId,
      orderId,
      accountId: this.accountId,
      expiresAt: isoInZone(Math.min(Date.parse(this.request.expiresAt), departsAt), timeZone),
      tickets: allocations.map(({ ticket }) => ticket),
    };
    earlier.push({ replacement });
    draft.write(insertReplacements, { id: changeId, replacement });
    draft.emit(replacementHeld, replacement);
    return replacement;
  }
}
