import { HOUR, MINUTE, SECOND } from '#contracts';
import type { Interchange } from '../interchanges.js';
import type { Train } from '../train.js';
import type { ConnectionTimes } from './journey.js';
import type { Ride } from './ride.js';

type Name = Train['name'];

function matches(train: Name, number: string | undefined, route: string | undefined): boolean {
  return number ? number === train.trainNumber : !route || route === train.route;
}

/** Decides whether there is time to change trains. Waits are in milliseconds. */
export class Connections {
  private readonly longestWait: number;
  private readonly horizon: number;
  private readonly inStation: number;
  private readonly acrossCity: number;

  constructor(times: ConnectionTimes & { horizon?: number }) {
    this.horizon = times.horizon ?? Infinity;
    this.inStation = times.sameStationMinutes * MINUTE;
    this.acrossCity = times.sameCityMinutes * MINUTE;
    this.longestWait = times.maxWaitHours * HOUR;
  }

  /** No pair of trains can be changed between in less. */
  shortestWait(via: Interchange): number {
    const usual = this.usualWait(via);
    return via.rules.length > 0 ? Math.min(usual, this.inStation) : usual;
  }

  /** The last instant at which the train after this ride can leave. */
  latestAfter({ arrivesAt }: Ride): number {
    return Math.min(arrivesAt + this.longestWait, this.horizon - 1);
  }

  /** Whether passengers off one ride can take a train on its run of `day`. */
  allows(arriving: Ride, via: Interchange, train: Train, day: number, departsAt: number): boolean {
    const wait = departsAt - arriving.arrivesAt;
    if (wait < this.shortestWait(via) || wait > this.longestWait) return false;
    const isSameRun = arriving.stretch.train === train && arriving.day === day;
    return !isSameRun && wait >= this.timeNeeded(arriving.stretch.train.name, via, train.name);
  }

  /** Infinite if these two trains cannot be changed between. */
  timeNeeded(arriving: Name, via: Interchange, leaving: Name): number {
    const usual = this.usualWait(via);
    for (const rule of via.rules) {
      if (!matches(arriving, rule.fromTrain, rule.fromRoute)) continue;
      if (!matches(leaving, rule.toTrain, rule.toRoute)) continue;
      if (rule.forbidden) return Infinity;
      return rule.seconds === undefined ? usual : Math.max(rule.seconds * SECOND, this.inStation);
    }
    return via.kind === 'feed' ? Infinity : usual;
  }

  private usualWait(via: Interchange): number {
    return via.kind === 'station' ? this.inStation : this.acrossCity;
  }
}
