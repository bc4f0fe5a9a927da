import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Log } from '../log.js';

/** What the requests on one line have in common. */
export type Heading =
  | { message: 'Answered' | 'Answered slowly' | 'Failed'; route: string; status: number }
  | { message: 'Handled events' | 'Handled events early'; topic: string };

interface Line {
  heading: Heading;
  count: number;
  slowestMs: number;
  requestIds: string[];
}

const GATHER_MS = 500;
/** Keeps a line under the 16 KiB at which container runtimes split it. */
const MAX_IDS = 200;

/** Logs many requests in a line that lists their ids: a line for each costs too much in a rush. */
@Injectable()
export class LogDigest implements OnApplicationShutdown {
  private readonly lines = new Map<string, Line>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly log: Log) {}

  add(heading: Heading, requestId: string | undefined, elapsedMs: number): void {
    const key =
      heading.message + ('route' in heading ? `${heading.route}${heading.status}` : heading.topic);
    let line = this.lines.get(key);
    if (!line) {
      line = { heading, count: 0, slowestMs: 0, requestIds: [] };
      this.lines.set(key, line);
      this.timer ??= setTimeout(() => this.flush(), GATHER_MS).unref();
    }
    line.count += 1;
    line.slowestMs = Math.max(line.slowestMs, Math.round(elapsedMs));
    if (requestId !== undefined && line.requestIds.push(requestId) === MAX_IDS) {
      this.write(line);
      this.lines.delete(key);
    }
  }

  onApplicationShutdown(): void {
    this.flush();
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const line of this.lines.values()) this.write(line);
    this.lines.clear();
  }

  private write({ heading: { message, ...subject }, ...gathered }: Line): void {
    const fields = { ...subject, ...gathered };
    if (message === 'Failed' || message === 'Answered slowly') {
      this.log.warn(message, undefined, fields);
    } else {
      this.log.info(message, fields);
    }
  }
}
