/** Fees rise at set times before departure, so a quote is neither kept nor left to go stale. */
export const FRESH_QUOTE = { gcTime: 0, refetchInterval: 10_000 };
