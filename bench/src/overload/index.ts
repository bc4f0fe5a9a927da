import { sumOf } from '#contracts';
import type { Installation } from '../load/installation.js';
import { measureOrders, rateSince, storedOrders, type Measurement } from '../load/measure.js';
import { usageOf } from '../load/process-usage.js';
import { percentilesOf } from '../percentiles.js';
import { formatMeasurement } from '../report.js';
import { CONNECTIONS, warmUp, type Size } from '../scenarios/booking.js';
import { demoTimetable, requestsOf, rush } from '../scenarios/demand.js';
import { OpenLoop } from './open-loop.js';
import { logins, Traffic, transferSearches } from './traffic.js';

const TIMES_PEAK = 5;
/** Well over what the gateway admits, so that the rest are free to be refused. */
const OPEN_CONNECTIONS = 2048;
/** Far more than can be served, and too little for the refusals to matter. */
const FLOOD_PER_SECOND = 1000;
/** Only a buyer who is served is used up, so far fewer are needed than are offered. */
const MOST_TIMES_SERVED = 2;

interface Latency {
  p50Ms: number | null;
  p99Ms: number | null;
}

interface Phase {
  orders: Measurement;
  shareOfPeak: number;
  /** Below the rate that was aimed at if no connection was free. */
  sentPerSecond: number;
  refusals: Latency & { perSecond: number };
}

interface OverloadReport {
  peak: Measurement;
  phases: Record<string, Phase>;
}

/** Measures the peak, then offers more than that, each time for as long as the peak took. */
export async function measureOverload(
  installation: Installation,
  { orders = 20_000 }: Size,
): Promise<OverloadReport> {
  const timetable = await demoTimetable();
  const demand = rush(timetable);
  const load = await warmUp(installation, orders, demand, { connections: CONNECTIONS });
  const peak = await measureOrders(installation, load);
  const plans = {
    [`${TIMES_PEAK} times the peak`]: { times: TIMES_PEAK, floods: [] },
    'the peak, with a flood of logins': { times: 1, floods: [logins()] },
    'the peak, with a flood of transfer searches': {
      times: 1,
      floods: [transferSearches(timetable)],
    },
  };
  const phases: OverloadReport['phases'] = {};
  for (const [name, { times, floods }] of Object.entries(plans)) {
    const count = Math.ceil(orders * Math.min(times, MOST_TIMES_SERVED)) + OPEN_CONNECTIONS;
    const requests = requestsOf(await installation.newBuyers(count), demand);
    const bookings = new Traffic(
      peak.perSecond * times,
      requests.map((each) => Buffer.from(each)).values(),
    );
    const others = floods.map((flood) => new Traffic(FLOOD_PER_SECOND, flood));
    phases[name] = await measurePhase(installation, peak, bookings, others);
  }
  return { peak, phases };
}

async function measurePhase(
  installation: Installation,
  peak: Measurement,
  bookings: Traffic,
  floods: Traffic[],
): Promise<Phase> {
  const loop = await OpenLoop.connect(installation.url, OPEN_CONNECTIONS);
  try {
    const all = [bookings, ...floods];
    const rate = await ordersDuring(installation, async () => {
      await loop.offer(all, peak.seconds);
      await loop.answered(bookings);
    });
    await Promise.all(floods.map((flood) => loop.answered(flood)));
    if (all.some(({ faults }) => faults > 0)) throw new Error('A request met a fault');
    const refusedMs = all.flatMap((each) => each.refusedMs);
    const sent = refusedMs.length + sumOf(all, ({ servedMs }) => servedMs.length);
    return {
      orders: { ...rate, ...latencyOf(bookings.servedMs), refusals: bookings.refusedMs.length },
      shareOfPeak: rate.perSecond / peak.perSecond,
      sentPerSecond: Math.round(sent / peak.seconds),
      refusals: { perSecond: Math.round(refusedMs.length / peak.seconds), ...latencyOf(refusedMs) },
    };
  } finally {
    loop.close();
  }
}

async function ordersDuring(
  installation: Installation,
  load: () => Promise<void>,
): Promise<Measurement> {
  const storedBefore = await storedOrders(installation);
  const before = usageOf(installation.processes);
  const ownBefore = process.cpuUsage();
  const startedAt = performance.now();
  await load();
  const stored = (await storedOrders(installation)) - storedBefore;
  const rate = rateSince(installation, startedAt, before, stored);
  const { user, system } = process.cpuUsage(ownBefore);
  delete rate.cpuMicrosecondsEach.wrk;
  rate.cpuMicrosecondsEach.generator = Math.round((user + system) / stored);
  return rate;
}

function latencyOf(latencies: number[]): Latency {
  if (latencies.length === 0) return { p50Ms: null, p99Ms: null };
  const { p50, p99 } = percentilesOf(latencies);
  return { p50Ms: Number(p50.toFixed(1)), p99Ms: Number(p99.toFixed(1)) };
}

export function formatOverload({ peak, phases }: OverloadReport): string {
  const sections = Object.entries(phases).map(([name, phase]) => {
    const { perSecond, p50Ms, p99Ms } = phase.refusals;
    return [
      `At ${name} (${phase.sentPerSecond} requests a second): ${Math.round(phase.shareOfPeak * 100)}% of the peak`,
      formatMeasurement('orders', phase.orders),
      `  ${perSecond} refusals a second; latency, ms: median ${String(p50Ms)}, 99th percentile ${String(p99Ms)}`,
    ].join('\n');
  });
  return [`The peak\n${formatMeasurement('orders', peak)}`, ...sections].join('\n\n');
}
