import { pino, type Logger } from 'pino';

/** Writes JSON lines. Injected by this class. */
export class Log {
  private readonly logger: Logger;

  constructor(service: string, level: string) {
    this.logger = pino({
      level,
      base: { service },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    });
  }

  info(message: string, fields: object = {}): void {
    this.logger.info(fields, message);
  }

  warn(message: string, cause?: unknown): void {
    this.logger.warn({ cause: cause === undefined ? undefined : messageOf(cause) }, message);
  }

  /** Only the stack is logged: a database error also carries the values of its query. */
  error(message: string, cause: unknown): void {
    this.logger.error({ cause: cause instanceof Error ? cause.stack : messageOf(cause) }, message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
