import { SECOND } from '#contracts';
import { isSale, NOT_YET, type Command, type Demand } from './command.js';

/** Tokens and locks only save work, so a request that has waited this long goes on without. */
const PATIENCE_MS = 3 * SECOND;

/** A command on its way through the writer. */
export class Request {
  readonly queuedAt = performance.now();
  /** Whether it has had its chance of tokens for the coming batch. */
  screened = false;
  /** Only a sale has to earn this. */
  admitted: boolean;
  tokens: Demand[] = [];
  /** The command's answer, `NOT_YET`, or the error that stopped it. */
  outcome: unknown = NOT_YET;
  /** False for a sale that was refused, put off, or answered from an earlier attempt. */
  tookSeats = false;

  constructor(
    readonly command: Command<unknown>,
    readonly answer: (outcome: unknown) => void,
  ) {
    this.admitted = !isSale(command);
  }

  get isOverdue(): boolean {
    return performance.now() - this.queuedAt > PATIENCE_MS;
  }
}
