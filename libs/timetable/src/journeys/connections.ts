import { HOUR, MINUTE, SECOND } from '#contracts';
import type { Interchange } from '../interchanges.js';
import type { Train } from '../train.js';
import type { ConnectionTimes } from './journey.js';
import type { Ride } from './ride.js';

function matches(train: Train, number: string | undefined, route: string | undefined): boolean {
  return number ? number === train.data.number : !route || route === train.route.id;
}

/** Decides whether there is time to change trains. Waits are in milliseconds. */
export class Connections {
  /** No change at all is quicker than this. */
  readonly shortestWait: number;
  readonly longestWait: number;
  private readonly inStation: number;
  private readonly acrossCity: number;

  constructor(times: ConnectionTimes) {
    this.inStation = times.sameStationMinutes * MINUTE;
    this.acrossCity = times.crossCityMinutes * MINUTE;
    this.shortestWait = Math.min(this.inStation, this.acrossCity);
    this.longestWait = times.maxWaitHours * HOUR;
  }

  allows(
    arriving: Ride,
    via: Interchange,
    leaving: Pick<Ride, 'train' | 'day' | 'departsAt'>,
  ): boolean {
    const wait = leaving.departsAt - arriving.arrivesAt;
    return (
      wait <= this.longestWait &&
      wait >= this.timeNeeded(arriving.train, via, leaving.train) &&
      (arriving.train !== leaving.train || arriving.day !== leaving.day)
    );
  }

  private timeNeeded(arriving: Train, via: Interchange, leaving: Train): number {
    const usual = via.kind === 'station' ? this.inStation : this.acrossCity;
    for (const rule of via.rules) {
      if (!matches(arriving, rule.fromTrain, rule.fromRoute)) continue;
      if (!matches(leaving, rule.toTrain, rule.toRoute)) continue;
      if (rule.forbidden) return Infinity;
      return rule.seconds === undefined ? usual : Math.max(rule.seconds * SECOND, this.inStation);
    }
    return via.kind === 'feed' ? Infinity : usual;
  }
}
