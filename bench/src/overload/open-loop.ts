import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '#contracts';
import { until } from '../load/measure.js';
import type { Traffic } from './traffic.js';

interface Sent {
  traffic: Traffic;
  request: Buffer;
  dueAt: number;
}

const TICK_MS = 5;
const OPENED_AT_ONCE = 128;
const READ_BUFFER = Buffer.alloc(64 * 1024);
const STATUS = { start: 'HTTP/1.1 '.length, end: 'HTTP/1.1 200'.length };
const END_OF_HEAD = Buffer.from('\r\n\r\n');
const CONTENT_LENGTH = /content-length: (\d+)/;

/** One request at a time. Node's HTTP client would cost more than the refusals that it counted. */
class Connection {
  readonly socket: Socket;
  sent: Sent | undefined;
  private status = 0;
  private unread = 0;

  constructor(
    url: URL,
    private readonly onIdle: (connection: Connection) => void,
  ) {
    const onread = { buffer: READ_BUFFER, callback: (size: number) => this.read(size) };
    this.socket = connect({ host: url.hostname, port: Number(url.port), noDelay: true, onread });
  }

  send(sent: Sent): void {
    this.sent = sent;
    this.socket.write(sent.request);
  }

  /** On loopback an answer's head arrives in one piece. */
  private read(size: number): boolean {
    if (this.unread === 0) {
      const head = READ_BUFFER.toString('latin1', 0, READ_BUFFER.indexOf(END_OF_HEAD));
      this.status = Number(head.slice(STATUS.start, STATUS.end));
      this.unread = head.length + END_OF_HEAD.length + Number(CONTENT_LENGTH.exec(head)?.[1]);
    }
    this.unread -= size;
    if (this.unread === 0 && this.sent) {
      const { traffic, request, dueAt } = this.sent;
      this.sent = undefined;
      // From when it was due, so that a wait for a connection counts too.
      traffic.record(request, this.status, performance.now() - dueAt);
      this.onIdle(this);
    }
    return true;
  }
}

/** Sends requests on a schedule. wrk can only send each when another has been answered. */
export class OpenLoop {
  private readonly all: Connection[] = [];
  private readonly idle: Connection[] = [];
  private failure: Error | undefined;

  static async connect(url: string, connections: number): Promise<OpenLoop> {
    const loop = new OpenLoop();
    while (loop.all.length < connections) {
      await Promise.all(Array.from({ length: OPENED_AT_ONCE }, () => loop.open(new URL(url))));
    }
    return loop;
  }

  async offer(kinds: Traffic[], seconds: number): Promise<void> {
    const startedAt = performance.now();
    const schedules = kinds.map((traffic) => ({ traffic, dueAt: startedAt }));
    for (let now = startedAt; now < startedAt + seconds * SECOND; now = performance.now()) {
      for (const schedule of schedules) this.sendDue(schedule, now);
      await sleep(TICK_MS);
    }
  }

  async answered(traffic: Traffic): Promise<void> {
    await until(() => {
      if (this.failure) throw this.failure;
      return Promise.resolve(this.all.every(({ sent }) => sent?.traffic !== traffic));
    });
  }

  close(): void {
    for (const { socket } of this.all) socket.destroy();
  }

  private sendDue(schedule: Omit<Sent, 'request'>, now: number): void {
    const { traffic } = schedule;
    while (schedule.dueAt <= now && this.idle.length > 0) {
      this.idle.pop()?.send({ traffic, request: traffic.next(), dueAt: schedule.dueAt });
      schedule.dueAt += SECOND / traffic.perSecond;
    }
  }

  private async open(url: URL): Promise<void> {
    const connection = new Connection(url, (each) => this.idle.push(each));
    this.all.push(connection);
    const fail = (): void => void (this.failure = new Error('The gateway closed a connection'));
    await once(connection.socket.on('error', fail).on('end', fail), 'connect');
    this.idle.push(connection);
  }
}
