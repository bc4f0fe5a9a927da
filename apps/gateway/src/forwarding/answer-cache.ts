import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Clock, type ServiceAnswer } from '#platform';

const MAX_BYTES = 32 * 1024 * 1024;
// Roughly what an entry's headers and objects take.
const ENTRY_BYTES = 1024;

interface Entry {
  sentAt: number;
  answer: Promise<ServiceAnswer>;
}

/** Shares one answer, arrived or on its way, among the requests that ask the same. */
@Injectable()
export class AnswerCache {
  private readonly entries = new LRUCache<string, Entry>({ maxSize: MAX_BYTES });

  constructor(private readonly clock: Clock) {}

  /** Age counts from the sending, because the service may have read its facts at once. */
  get(key: string, maxAgeMs: number, send: () => Promise<ServiceAnswer>): Promise<ServiceAnswer> {
    const now = this.clock.now();
    const known = this.entries.get(key);
    if (known && now >= known.sentAt && now < known.sentAt + maxAgeMs) return known.answer;

    const entry = { sentAt: now, answer: send() };
    this.entries.set(key, entry, { size: ENTRY_BYTES + key.length });
    entry.answer.then(
      (answer) => this.settle(key, entry, answer.status === 200 ? answer : undefined),
      () => this.settle(key, entry),
    );
    return entry.answer;
  }

  private settle(key: string, entry: Entry, toKeep?: ServiceAnswer): void {
    if (this.entries.peek(key) !== entry) return;
    // The cache takes a new size only with a new value.
    this.entries.delete(key);
    if (!toKeep) return;
    // A copy, since a slice would keep its whole bundle in memory.
    entry.answer = Promise.resolve({ ...toKeep, body: Buffer.from(toKeep.body) });
    this.entries.set(key, entry, { size: ENTRY_BYTES + key.length + toKeep.body.length });
  }
}
