import { randomUUID } from 'node:crypto';
import { v5, v7 } from 'uuid';

let lastTime = 0;
let count = 0;

/**
 * A version 7 UUID: ids sort by time, so new rows land together at the end of an index. Node pools
 * the randomness of `randomUUID`, where the uuid package asks the system for each id.
 */
export function newId(): string {
  // Twelve bits count within a millisecond, so a process's ids are in order even then.
  const now = Date.now();
  count = now === lastTime ? (count + 1) & 0xfff : 0;
  lastTime = now;
  const time = now.toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-${(0x7000 + count).toString(16)}${randomUUID().slice(18)}`;
}

/** An id that sorts as if it had been made at that time. */
export function idAt(time: number): string {
  return v7({ msecs: time });
}

export function timeOfId(id: string): number {
  return parseInt(id.slice(0, 8) + id.slice(9, 13), 16);
}

/** The same id for the same cause, which makes repeating that cause harmless. */
export function derivedId(parentId: string, purpose: string): string {
  return v5(purpose, parentId);
}
