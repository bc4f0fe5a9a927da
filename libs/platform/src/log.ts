import { pino, type DestinationStream, type Logger } from 'pino';

/** Writes JSON lines. Injected by this class. */
export class Log {
  private readonly logger: Logger;

  constructor(
    readonly service: string,
    level: string,
    destination?: DestinationStream,
  ) {
    this.logger = pino(
      {
        level,
        base: { service },
        timestamp: pino.stdTimeFunctions.isoTime,
        formatters: { level: (label) => ({ level: label }) },
      },
      destination,
    );
  }

  debug(message: string, fields: object): void {
    this.logger.debug(fields, message);
  }

  info(message: string, fields: object = {}): void {
    this.logger.info(fields, message);
  }

  warn(message: string, cause?: unknown, fields: object = {}): void {
    this.logger.warn({ ...fields, cause: cause === undefined ? cause : messageOf(cause) }, message);
  }

  /** Only the stack is logged: a database error also carries the values of its query. */
  error(message: string, cause: unknown, fields: object = {}): void {
    const stack = cause instanceof Error ? cause.stack : messageOf(cause);
    this.logger.error({ ...fields, cause: stack }, message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
