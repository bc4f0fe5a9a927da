import { Duplex } from 'node:stream';
import type { Worker } from 'node:worker_threads';

/** What the pg driver takes for a socket, leading to the embedded database's thread. */
export class EngineSocket extends Duplex {
  constructor(private readonly thread: Worker) {
    super();
    thread.on('message', this.receive);
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }

  ref(): void {
    this.thread.ref();
  }

  setNoDelay(): void {
    // Nothing is ever delayed.
  }

  override _read(): void {
    // Replies come only when asked for.
  }

  /** The driver writes all of a query's commands at once, so they cross as one message. */
  override _writev(writes: { chunk: Buffer }[], done: () => void): void {
    this.thread.postMessage(Buffer.concat(writes.map(({ chunk }) => chunk)));
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.thread.off('message', this.receive);
    done(error);
  }

  private readonly receive = (reply: Uint8Array): void => void this.push(reply);
}
