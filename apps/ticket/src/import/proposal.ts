import { setImmediate as nextTurn } from 'node:timers/promises';
import { DAY, dateOfDay, SECOND, type Operator } from '#contracts';
import { sql, type Queries } from '#platform';
import { idAmongPinned, type RenamedRuns, type TimetableData } from '#timetable';
import { Catalog } from '../catalog/catalog.js';

const RUNS_IN_A_TURN = 200;

/**
 * A catalog that is not yet in use. A pinned run keeps its id for good, so a run that would inherit
 * the id of one at another time of day is given its own.
 */
export class Proposal {
  private readonly renamed = new Map<string, string>();
  private readonly pinnedDepartures = new Map<string, number>();
  /** No run of an earlier service date is still under way. */
  private readonly firstDate: string;
  /** The oldest transaction that the last read may not have seen. */
  private horizon = '0';
  private withUsualIds: Catalog | undefined;

  constructor(
    private readonly data: TimetableData,
    private readonly operator: Operator | undefined,
    now: number,
  ) {
    const latest = data.trains.reduce((most, each) => Math.max(most, each.arrivals.at(-1) ?? 0), 0);
    this.firstDate = dateOfDay(Math.floor((now - latest * SECOND) / DAY) - 1);
  }

  get renamedRuns(): RenamedRuns {
    return Object.fromEntries(this.renamed);
  }

  catalog(): Catalog {
    if (this.renamed.size === 0) return this.usualCatalog();
    return new Catalog(0, this.data, this.operator, this.renamedRuns);
  }

  /** Reads only what was written since the last call, so that a second one holds up no sale. */
  async allowForPinnedRuns(queries: Queries): Promise<void> {
    const ids = new Set([...this.renamed.keys(), ...(await this.readPinned(queries))]);
    let done = 0;
    for (const id of ids) {
      if (++done % RUNS_IN_A_TURN === 0) await nextTurn();
      const planned = this.usualCatalog().timetable.run(id);
      const ownId = planned ? idAmongPinned(planned, this.pinnedDepartures) : id;
      if (ownId === id) this.renamed.delete(id);
      else this.renamed.set(id, ownId);
    }
  }

  private usualCatalog(): Catalog {
    return (this.withUsualIds ??= new Catalog(0, this.data, this.operator));
  }

  private async readPinned(queries: Queries): Promise<string[]> {
    const [read] = await queries.query<{
      horizon: string;
      departures: Record<string, number> | null;
    }>(sql`
      SELECT pg_snapshot_xmin(pg_current_snapshot())::text AS horizon, (
        SELECT json_object_agg(id, run #> '{stops,0,departsAt}') FROM ticket.runs
        WHERE run ->> 'serviceDate' >= ${this.firstDate}
          AND id IN (SELECT run_id FROM ticket.pools WHERE written_in >= ${this.horizon}::xid8)
      ) AS departures`);
    this.horizon = read?.horizon ?? this.horizon;
    const departures = Object.entries(read?.departures ?? {});
    for (const [id, departsAt] of departures) this.pinnedDepartures.set(id, departsAt);
    return departures.map(([id]) => id);
  }
}
