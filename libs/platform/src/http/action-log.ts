import { Inject, Injectable } from '@nestjs/common';
import {
  encodeCall,
  PUBLIC_ROUTES,
  staffActed,
  type CallArguments,
  type Caller,
  type Endpoint,
  type StaffActed,
} from '#contracts';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { Outbox, outgoing } from '../events/outbox.js';
import { newId } from '../ids.js';
import { Log } from '../log.js';
import { problemOf } from './problem-of.js';

type Input = CallArguments & { caller: Caller };
type Handler = (input: Input) => Promise<unknown>;

// Only these fields are kept, so a new call cannot put a secret or a document in the log.
const KEPT_OF_REQUEST = new Set([
  ...['status', 'name', 'size', 'username', 'role', 'channel', 'disabled'],
  ...['runId', 'from', 'to', 'seats', 'ticketIds', 'provider'],
]);
const KEPT_OF_ANSWER = new Set(['id', 'username', 'amount', 'fee', 'trains', 'changed']);

/** Announces staff's writes, for the user service to store. */
@Injectable()
export class ActionLog {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** The record is durable before the write begins, so no crash can leave a write without one. */
  async around(
    action: string,
    endpoint: Endpoint,
    input: Input,
    write: () => Promise<unknown>,
  ): Promise<unknown> {
    const started: StaffActed = {
      id: newId(),
      at: this.clock.date().toISOString(),
      accountId: input.caller.accountId,
      role: input.caller.role,
      action,
      method: endpoint.method,
      path: encodeCall(endpoint, { params: input.params }).path,
      details: pick(input.body, KEPT_OF_REQUEST),
      outcome: 'started',
      cause: input.caller.cause,
    };
    await this.announce(started);
    try {
      const answer = await write();
      await this.finish(started, 'done', answer);
      return answer;
    } catch (error) {
      await this.finish(started, problemOf(error).code);
      throw error;
    }
  }

  /** The write has happened or not by now, and its caller must be told which. */
  private finish(started: StaffActed, outcome: string, answer?: unknown): Promise<void> {
    const details = { ...pick(answer, KEPT_OF_ANSWER), ...started.details };
    return this.announce({ ...started, details, outcome }).catch((error: unknown) =>
      this.log.warn(`Could not record that action ${started.id} ended as ${outcome}`, error),
    );
  }

  private async announce(event: StaffActed): Promise<void> {
    const staged = this.outbox.stage([outgoing(staffActed, event)]);
    await this.database.query(staged.insert);
    staged.send();
  }
}

function pick(value: unknown, fields: Set<string>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(value ?? {}).filter(([key]) => fields.has(key)));
}

/** Wraps the handler of a call through which staff could change something; others run as they are. */
export function logStaffWrites(
  endpoint: Endpoint,
  controller: object,
  method: PropertyDescriptor,
): void {
  const name = PUBLIC_ROUTES.find((route) => route.endpoint === endpoint)?.name;
  if (!name || endpoint.method === 'GET' || endpoint.access === 'public' || endpoint.unlogged)
    return;
  Inject(ActionLog)(controller, 'actionLog');
  const handle = method.value as Handler;
  method.value = function (this: { actionLog: ActionLog }, input: Input): Promise<unknown> {
    // An internal route may share the handler, and its calls have no caller.
    const { caller } = input as Partial<Input>;
    return !caller || caller.role === 'passenger'
      ? handle.call(this, input)
      : this.actionLog.around(name, endpoint, input, () => handle.call(this, input));
  };
}
