import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Formation, type SoldRunChange } from '#contracts';
import { layoutsOf } from '#inventory';
import { compareRuns, isDisplaced, type Run } from '#timetable';
import type { Catalog } from '../catalog/catalog.js';
import { remember } from '../stock/remember.js';
import type { RunState, RunStock } from '../stock/run-stock.js';

const COMPARISONS_IN_A_TURN = 200;

const comparisons = new WeakMap<Catalog, WeakMap<RunState, SoldRunChange[]>>();
const seatPlans = new WeakMap<Formation, string>();

/**
 * What a catalog, in use or only proposed, does to the sold runs (`Stock.storedRuns()`). Each
 * version of a run is compared with a catalog once, and bookings get their turns in between.
 */
export async function soldRunChanges(
  catalog: Catalog,
  sold: Iterable<RunStock>,
): Promise<SoldRunChange[]> {
  const known = remember(comparisons, catalog, () => new WeakMap());
  const changes: SoldRunChange[] = [];
  let compared = 0;
  for (const { state } of sold) {
    if (state.status === 'cancelled') continue;
    if (!known.has(state) && ++compared % COMPARISONS_IN_A_TURN === 0) await nextTurn();
    changes.push(...remember(known, state, () => changesTo(state, catalog)));
  }
  return changes.sort(
    (one, other) =>
      one.serviceDate.localeCompare(other.serviceDate) || one.runId.localeCompare(other.runId),
  );
}

/** New times reach the tickets even if the carriages have changed too. */
function changesTo({ run, formation }: RunState, catalog: Catalog): SoldRunChange[] {
  const { id: runId, trainNumber, serviceDate } = run;
  const change = (
    kind: SoldRunChange['kind'],
    reason: string,
    withheldRunIds: string[] = [],
  ): SoldRunChange => ({ runId, trainNumber, serviceDate, kind, reason, withheldRunIds });

  const renamed = catalog.timetable.runRenamedFrom(runId);
  // It has another id now, but its times say best what has happened.
  const next = renamed && isDisplaced(run, renamed) ? renamed : catalog.timetable.run(runId);
  const comparison = compareRuns(run, next);
  if (comparison.kind === 'changed') {
    const twins = isDisplaced(run, next) ? catalog.timetable.runsLike(run).map(({ id }) => id) : [];
    const warning = ` It may now be ${twins.join(' or ')}, which cannot be sold until this run is cancelled.`;
    return [change('changed', comparison.reason + (twins.length > 0 ? warning : ''), twins)];
  }
  const ofCarriages = changeOfCarriages(run, formation, catalog);
  return [
    ...(comparison.kind === 'retimed' ? [change('retimed', 'It has new times.')] : []),
    ...(ofCarriages ? [change('changed', ofCarriages)] : []),
  ];
}

function changeOfCarriages(run: Run, sold: Formation, catalog: Catalog): string | undefined {
  const product = catalog.productOf(run);
  if ('refusal' in product) return `It is no longer sold. ${product.reason}.`;
  return seatPlanOf(product.formation) === seatPlanOf(sold) ? undefined : 'It has other carriages.';
}

/** Equal for two formations in which every ticket means the same place. */
function seatPlanOf(formation: Formation): string {
  return remember(seatPlans, formation, () =>
    JSON.stringify(
      [...layoutsOf(formation)].map(([seatClass, layout]) => [
        seatClass,
        Array.from({ length: layout.size }, (_, seat) => layout.place(seat)),
      ]),
    ),
  );
}
