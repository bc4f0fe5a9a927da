import { Problem } from '#contracts';
import { violatedConstraint } from '#platform';

/** The unique constraints that are named after the refusal that they cause. */
const REFUSALS = ['username_taken', 'email_taken', 'phone_taken', 'passenger_exists'] as const;

export function refuseDuplicate(error: unknown): never {
  const code = REFUSALS.find((refusal) => refusal === violatedConstraint(error));
  throw code ? new Problem(code) : error;
}
