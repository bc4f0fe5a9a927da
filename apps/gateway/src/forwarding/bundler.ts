import { Injectable } from '@nestjs/common';
import { bundleApi, encodeCall, Problem, type BundledCall, type ServiceName } from '#contracts';
import { Batcher, ServiceClient, type ServiceAnswer } from '#platform';

const MAX_CALLS = 256;
const NEWLINE = 0x0a;
const QUOTE = 0x22;

const JSON_HEADERS = { 'content-type': 'application/json; charset=utf-8' };
const PAGE_HEADERS = { 'content-type': 'text/html; charset=utf-8' };
const PROBLEM_HEADERS = { 'content-type': 'application/problem+json; charset=utf-8' };
const RETRY_HEADERS = { ...PROBLEM_HEADERS, 'retry-after': '1' };

/**
 * Sends the calls that arrive in one turn of the event loop as one request. A request costs both
 * ends more than a booking does, and the writer would gather them into one batch anyway.
 */
@Injectable()
export class Bundler {
  /** By route, since a bundle waits for its slowest call, and a search must not wait on a booking. */
  private readonly batchers = new Map<string, Batcher<BundledCall, ServiceAnswer>>();

  constructor(private readonly services: ServiceClient) {}

  send(service: ServiceName, call: BundledCall): Promise<ServiceAnswer> {
    let batcher = this.batchers.get(call.route);
    if (!batcher) {
      batcher = new Batcher((calls) => this.sendBundle(service, calls), MAX_CALLS, {
        overlap: true,
      });
      this.batchers.set(call.route, batcher);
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

function answerOf(status: number, body: Buffer): ServiceAnswer {
  if (body[0] === QUOTE) {
    const page = JSON.parse(body.toString()) as string;
    return { status, headers: PAGE_HEADERS, body: Buffer.from(page) };
  }
  const headers = status < 400 ? JSON_HEADERS : status === 503 ? RETRY_HEADERS : PROBLEM_HEADERS;
  return { status, headers, body };
}
