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
