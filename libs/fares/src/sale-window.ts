import { addDays, dateInZone, instantAt, MINUTE, type Rules } from '#contracts';

export interface Boarding {
  readonly code: string;
  readonly timeZone: string;
  readonly departsAt: number;
}

/** Tickets are on sale from `opensAt` until just before `closesAt`. */
export interface SaleWindow {
  readonly opensAt: number;
  readonly closesAt: number;
}

export function saleWindow({ selling }: Rules, stop: Boarding): SaleWindow {
  const firstDay = addDays(dateInZone(stop.departsAt, stop.timeZone), 1 - selling.presaleDays);
  const ownTime = Object.hasOwn(selling.stationReleaseTimes, stop.code)
    ? selling.stationReleaseTimes[stop.code]
    : undefined;
  return {
    opensAt: instantAt(firstDay, ownTime ?? selling.releaseTime, stop.timeZone),
    closesAt: stop.departsAt - selling.stopSellingMinutes * MINUTE,
  };
}

/** Nothing that leaves a station of this zone at the instant returned, or later, is on sale yet. */
export function saleHorizon({ selling }: Rules, timeZone: string, now: number): number {
  const today = dateInZone(now, timeZone);
  const isReleased = [selling.releaseTime, ...Object.values(selling.stationReleaseTimes)].some(
    (time) => instantAt(today, time, timeZone) <= now,
  );
  return instantAt(addDays(today, selling.presaleDays - (isReleased ? 0 : 1)), '00:00', timeZone);
}
