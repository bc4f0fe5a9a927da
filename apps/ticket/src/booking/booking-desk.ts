import { Injectable } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { Problem, type bookingApi, type InputOf, type Order } from '#contracts';
import { Metrics } from '#platform';
import { Writer } from '../writer/writer.js';
import { BookSeats } from './book-seats.js';
import { attemptOf } from './idempotency.js';
import { Travellers } from './travellers.js';

@Injectable()
export class BookingDesk {
  /** On this replica. Across replicas, a unique index makes the second attempt a replay. */
  private readonly running = new Set<string>();
  private readonly outcomes: Counter;

  constructor(
    private readonly writer: Writer,
    private readonly travellers: Travellers,
    metrics: Metrics,
  ) {
    this.outcomes = metrics.counter(
      'bookings_total',
      'Bookings, by "booked" or the code of the refusal',
      ['outcome'],
    );
  }

  async book({
    caller,
    idempotencyKey,
    body,
  }: InputOf<typeof bookingApi.book>): Promise<Order | Problem> {
    const attempt = attemptOf(caller.accountId, idempotencyKey);
    if (this.running.has(attempt.id)) return new Problem('idempotency_key_in_use');
    this.running.add(attempt.id);
    try {
      const outcome = await this.writer.submit(
        new BookSeats(caller, attempt, body, this.travellers),
      );
      this.outcomes.inc({ outcome: outcome instanceof Problem ? outcome.code : 'booked' });
      return outcome;
    } finally {
      this.running.delete(attempt.id);
    }
  }
}
