import { Problem } from '#contracts';

/** One handler of a chain: it answers with a refusal, or with nothing to let the request on. */
export type Rule<Subject> = (subject: Subject) => Problem | undefined;

/** Handlers that run in order until one refuses. List the cheapest first. */
export class Chain<Input, Output> {
  private constructor(readonly run: (input: Input) => Output | Problem) {}

  static of<Input>(): Chain<Input, Input> {
    return new Chain((input) => input);
  }

  /** Adds a handler that looks something up, and passes what it found to the handlers after it. */
  resolve<Next>(handler: (subject: Output) => Next | Problem): Chain<Input, Next> {
    return new Chain((input) => {
      const subject = this.run(input);
      return subject instanceof Problem ? subject : handler(subject);
    });
  }

  require(rule: Rule<Output>): Chain<Input, Output> {
    return this.resolve((subject) => rule(subject) ?? subject);
  }
}

/** Ends the request if the outcome is a refusal. */
export function orRefuse<Result>(outcome: Result | Problem): Result {
  if (outcome instanceof Problem) throw outcome;
  return outcome;
}

/** Applies a rule to each item in turn. */
export function firstRefusal<Item>(
  items: readonly Item[],
  rule: (item: Item, index: number) => Problem | undefined,
): Problem | undefined {
  for (const [index, item] of items.entries()) {
    const refusal = rule(item, index);
    if (refusal) return refusal;
  }
  return undefined;
}
