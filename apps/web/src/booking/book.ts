import type { Order } from '#contracts';
import { call, type Input } from '../api/client.js';
import { once } from '../api/idempotency.js';

/** A repeated answer may show the order as it first was, so it is read again. */
async function hasLapsed({ id }: Order): Promise<boolean> {
  const { status } = await call('getOrder', { params: { id } });
  return status !== 'unpaid' && status !== 'paid';
}

export function book(body: Input<'book'>['body']): Promise<Order> {
  return once(body, (idempotencyKey) => call('book', { body, idempotencyKey }), hasLapsed);
}
