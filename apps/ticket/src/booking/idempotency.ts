import { Problem } from '#contracts';
import { sha256, sql, type Sql } from '#platform';
import type { Lookup } from '../stock/facts.js';

/** One use of an `Idempotency-Key`. Keys are each account's own. */
export interface Attempt {
  readonly id: string;
  readonly accountId: string;
  readonly key: string;
}

interface StoredAnswer<Answer> {
  digest: string;
  answer: Answer;
}

export function attemptOf(accountId: string, key: string): Attempt {
  return { id: `${accountId} ${key}`, accountId, key };
}

/** Of a validated request, so that spacing and the order of fields make no difference. */
export function digestOf(request: object): string {
  return sha256(JSON.stringify(request));
}

/** `select` gives `digest` and `answer` from a table with an account and an idempotency key. */
export function answerLookup<Answer>(select: Sql): Lookup<Attempt, StoredAnswer<Answer>> {
  return {
    columns: 'id text, "accountId" uuid, key text',
    query: sql`${select} WHERE account_id = key."accountId" AND idempotency_key = key.key`,
  };
}

export function replay<Answer>(stored: StoredAnswer<Answer>, request: object): Answer | Problem {
  return stored.digest === digestOf(request)
    ? stored.answer
    : new Problem('idempotency_key_reused');
}
