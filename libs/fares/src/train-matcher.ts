import picomatch from 'picomatch';
import type { TrainSelector } from '#contracts';

export interface TrainName {
  readonly trainNumber: string;
  readonly route?: string | undefined;
}

// These are names, not paths: a star also matches a slash or a leading dot.
const AS_NAMES = { bash: true, dot: true, nocase: true, nonegate: true, windows: false };

/** A train matches when its number fits one of `trains` and its route one of `routes`. */
export function trainMatcher({ trains, routes }: TrainSelector): (train: TrainName) => boolean {
  const fitsNumber = trains ? picomatch(trains, AS_NAMES) : () => true;
  const fitsRoute = routes ? picomatch(routes, AS_NAMES) : () => true;
  return ({ trainNumber, route = '' }) => fitsNumber(trainNumber) && fitsRoute(route);
}
