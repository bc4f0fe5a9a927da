import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { bundleApi, encodeCall, Problem } from '#contracts';
import type { BundledCall, Endpoint, ServiceName } from '#contracts';
import { Batcher, ServiceClient, type ServiceAnswer } from '#platform';

const MAX_CALLS = 256;
const MAX_BATCHERS = 100;
const NEWLINE = 0x0a;
const QUOTE = 0x22;

const JSON_HEADERS = { 'content-type': 'application/json; charset=utf-8' };
const PAGE_HEADERS = { 'content-type': 'text/html; charset=utf-8' };
const PROBLEM_HEADERS = { 'content-type': 'application/problem+json; charset=utf-8' };

/**
 * Sends the calls that arrive in one turn of the event loop as one request. A request costs both
 * ends more than a booking does, and the writer would gather them into one batch anyway.
 */
@Injectable()
export class Bundler {
  /** By route, since a bundle waits for its slowest call, and a search must not wait on a booking. */
  private readonly batchers = new LRUCache<string, Batcher<BundledCall, ServiceAnswer>>({
    max: MAX_BATCHERS,
  });

  constructor(private readonly services: ServiceClient) {}

  send({ service, bundled }: Endpoint, call: BundledCall): Promise<ServiceAnswer> {
    const key = bundled === 'by-body' ? `${call.route} ${call.body ?? ''}` : call.route;
    let batcher = this.batchers.get(key);
    if (!batcher) {
      batcher = new Batcher((calls) => this.sendBundle(service, calls), MAX_CALLS, {
        overlap: true,
      });
      this.batchers.set(key, batcher);
    }
    return batcher.add(call);
  }

  private async sendBundle(service: ServiceName, calls: BundledCall[]): Promise<ServiceAnswer[]> {
    const bytes = Buffer.from(JSON.stringify(calls));
    const { status, body } = await this.services.send(
      service,
      encodeCall(bundleApi(service).callBundle, { bytes }),
    );
    if (status !== 200) throw new Problem('unavailable');
    const lines = linesOf(body);
    const statuses = JSON.parse(String(lines.next().value)) as number[];
    return statuses.map((each) => answerOf(each, lines.next().value));
  }
}

function* linesOf(bytes: Buffer): Generator<Buffer, Buffer> {
  let start = 0;
  for (let end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
    yield bytes.subarray(start, end);
  }
  return bytes.subarray(start);
}

function answerOf(status: number, line: Buffer): ServiceAnswer {
  const isPage = line[0] === QUOTE;
  const headers = isPage ? PAGE_HEADERS : status < 400 ? JSON_HEADERS : PROBLEM_HEADERS;
  return {
    status,
    headers: status === 503 ? { ...headers, 'retry-after': '1' } : headers,
    body: isPage ? Buffer.from(JSON.parse(line.toString()) as string) : line,
  };
}
