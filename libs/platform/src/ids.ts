import { v5, v7 } from 'uuid';

/** Ids sort by time, so new rows land together at the end of an index. */
export function newId(): string {
  return v7();
}

/** The same id for the same cause, which makes repeating that cause harmless. */
export function derivedId(parentId: string, purpose: string): string {
  return v5(purpose, parentId);
}
