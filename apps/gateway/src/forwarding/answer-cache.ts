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
      ({ status, body }) => this.settle(key, entry, status === 200 ? body : undefined),
      () => this.settle(key, entry),
    );
    return entry.answer;
  }

  private settle(key: string, entry: Entry, bodyToKeep?: Buffer): void {
    if (this.entries.peek(key) !== entry) return;
    // The cache takes a new size only with a new value.
    this.entries.delete(key);
    if (!bodyToKeep) return;
    this.entries.set(key, entry, { size: ENTRY_BYTES + key.length + bodyToKeep.length });
  }
}
