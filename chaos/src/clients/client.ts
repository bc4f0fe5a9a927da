import { setTimeout as sleep } from 'node:timers/promises';
import { encodeCall } from '#contracts';
import type { Dice } from '../dice.js';
import { CALLS, type Answer, type Attempt, type CallName, type Input } from '../history.js';
import type { Operation } from '../history.js';
import type { Account, Scene } from '../scene.js';

const MOST_ATTEMPTS = 6;
const RETRY_PAUSE_MS = 500;

function isDefinite({ status, code }: Attempt): boolean {
  return status !== undefined && status < 500 && code !== 'idempotency_key_in_use';
}

/** Makes one account's calls, retries them unchanged, and records what it is told. */
export class Client {
  constructor(
    private readonly scene: Scene,
    private readonly account: Account,
    private readonly dice: Dice,
  ) {}

  /** Waits for its turn first. */
  async call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Operation<Name>> {
    await this.scene.pacer.turn();
    return this.callNow(name, input);
  }

  /** Now and then sends the call twice at once, as a double click does. */
  async submit<Name extends CallName>(name: Name, input: Input<Name>): Promise<Operation<Name>> {
    await this.scene.pacer.turn();
    const twin = this.dice.chance(5) ? this.callNow(name, input) : undefined;
    const [operation] = await Promise.all([this.callNow(name, input), twin]);
    return operation;
  }

  /** Some clients give up at once, which leaves orders that nobody knows of. */
  async callNow<Name extends CallName>(name: Name, input: Input<Name>): Promise<Operation<Name>> {
    const { gateways, history, pacer } = this.scene;
    const { accountId, accessToken } = this.account;
    const call = encodeCall(CALLS[name], input);
    const patience = this.dice.between(1, MOST_ATTEMPTS);

    let { attempt, body } = await gateways.send(call, accessToken);
    const { from } = attempt;
    const attempts = [attempt];
    while (!isDefinite(attempt) && attempts.length < patience && !pacer.isStopped) {
      await sleep(RETRY_PAUSE_MS);
      ({ attempt, body } = await gateways.send(call, accessToken));
      attempts.push(attempt);
    }

    const operation: Operation<Name> = {
      ...{ name, accountId, input, from, to: attempt.to, attempts },
      ...(attempt.status === CALLS[name].status
        ? { outcome: 'done', answer: body as Answer<Name> }
        : { outcome: attempts.every(isDefinite) ? 'refused' : 'unknown' }),
    };
    history.operations.push(operation);
    return operation;
  }
}
