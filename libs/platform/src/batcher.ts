import { setImmediate as nextTurn } from 'node:timers/promises';

interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/**
 * Turns concurrent calls into one. Whatever arrives while a batch runs forms the next, so batches
 * grow with load and a lone call waits for no timer.
 */
export class Batcher<Item, Result> {
  private waiting: Waiting<Item, Result>[] = [];
  private running = false;

  /** `handle` answers with a result for each item, in order. If it throws, the whole batch fails. */
  constructor(
    private readonly handle: (items: Item[]) => Promise<Result[]>,
    private readonly maxBatchSize = 1000,
    /** With `overlap`, a batch starts without waiting for the one before it. */
    private readonly options: { overlap?: boolean } = {},
  ) {}

  get size(): number {
    return this.waiting.length;
  }

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      if (!this.running) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.running = true;
    while (this.waiting.length > 0) {
      await nextTurn();
      const handled = this.settle(this.waiting.splice(0, this.maxBatchSize));
      if (!this.options.overlap) await handled;
    }
    this.running = false;
  }

  private async settle(batch: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await this.handle(batch.map(({ item }) => item));
      batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }
}
