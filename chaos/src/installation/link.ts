import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { pipeline, Transform } from 'node:stream';
import { freePort } from '#stack';

const LOOPBACK = '127.0.0.1';

/** What happens to some bytes on their way. */
export type Trouble = (isReply: boolean) => { delayMs: number; isLost?: true } | undefined;

/** A proxy on loopback, through which the other services call one replica. */
export class Link {
  trouble: Trouble | undefined;
  private readonly server = createServer({ noDelay: true }, (caller) => this.join(caller));

  private constructor(
    private readonly port: number,
    private readonly replicaPort: number,
  ) {}

  static async to(replicaUrl: string): Promise<Link> {
    const link = new Link(await freePort(), Number(new URL(replicaUrl).port));
    await link.open();
    return link;
  }

  get url(): string {
    return `http://${LOOPBACK}:${this.port}`;
  }

  async open(): Promise<void> {
    await once(this.server.listen(this.port, LOOPBACK), 'listening');
  }

  /** Refuses new connections, as the port of a dead replica would. */
  close(): void {
    this.server.close();
  }

  private join(caller: Socket): void {
    const replica = connect({ host: LOOPBACK, port: this.replicaPort, noDelay: true });
    const hangUp = (): void => {
      caller.destroy();
      replica.destroy();
    };
    pipeline(caller, this.wire(false), replica, (error) => error && hangUp());
    pipeline(replica, this.wire(true), caller, hangUp);
  }

  private wire(isReply: boolean): Transform {
    return new Transform({
      transform: (bytes, _, pass) => {
        const fate = this.trouble?.(isReply);
        if (fate) setTimeout(pass, fate.delayMs, fate.isLost && new Error('Lost'), bytes);
        else pass(null, bytes);
      },
    });
  }
}
