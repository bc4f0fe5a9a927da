import type { Shelf } from '../stock/offer.js';
import type { PoolKey, RunStock } from '../stock/run-stock.js';
import type { Draft } from '../writer/draft.js';

/** Whether a quota's opening time has come, or the operator file has changed, since a pool's last write. */
export function hasOpenedSinceWritten(
  { catalog, now }: Shelf,
  stock: RunStock,
  { seatClass }: PoolKey,
): boolean {
  const pool = stock.pools.get(seatClass);
  if (!pool) return false;
  if (pool.catalogVersion < catalog.version) return true;
  const product = catalog.productOf(stock.run);
  if ('refusal' in product || product.quotas.length === 0) return false;
  return stock.quotas(product, seatClass).openings.some((at) => pool.writtenAt < at && at <= now);
}

/** Seats that a quota lets go are freed seats: the first batch to see them offers them to the line. */
export function noteOpenedQuotas(draft: Draft, stock: RunStock): void {
  for (const pool of stock.poolKeys)
    if (hasOpenedSinceWritten(draft, stock, pool)) draft.free(pool);
}
