import { QueryFailedError } from 'typeorm';
import { Problem } from '#contracts';

interface DriverError {
  code?: string;
  constraint?: string;
  message?: string;
  routine?: string;
}

function driverErrorOf(error: unknown): DriverError {
  return (error instanceof QueryFailedError ? error.driverError : (error ?? {})) as DriverError;
}

/** The name of the constraint that refused a write, if that is what happened. */
export function violatedConstraint(error: unknown): string | undefined {
  return driverErrorOf(error).constraint;
}

/** Whether a write lost to a concurrent one: a duplicate, an overlap, a stale version, a deadlock. */
export function isWriteConflict(error: unknown): boolean {
  return /^(23505|23P01|40001|40P01)$/.test(driverErrorOf(error).code ?? '');
}

// Connection, rollback, resource, shutdown and I/O classes of SQLSTATE, and socket errors.
const PASSING_CODES = /^((08|40|53|57|58)\w{3}|25006|E(?!RR_)[A-Z_]+)$/;
// The pg driver gives these no code.
const PASSING_MESSAGES = /^(Connection terminated|timeout exceeded)|not queryable/;

/** Whether a migration has changed the columns that a prepared statement answers with. */
export function isStaleStatement(error: unknown): boolean {
  return driverErrorOf(error).routine === 'RevalidateCachedQuery';
}

/** Whether the same work may succeed later, unchanged. */
export function isPassingFault(error: unknown): boolean {
  if (error instanceof Problem) return error.status === 503 || error.status === 429;
  const { code = '', message = '' } = driverErrorOf(error);
  return PASSING_CODES.test(code) || PASSING_MESSAGES.test(message) || isStaleStatement(error);
}
