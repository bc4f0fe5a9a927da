// What the clients compete for: the demo's G71 with few seats, on a few days.

export const TRAIN = 'G71';
export const TIME_ZONE = 'Asia/Shanghai';
/** Those of its stops that the clients use. */
export const STOPS = ['BXP', 'SJP', 'ZAF', 'WHN', 'CWQ', 'IOQ'];
export const SEATS = { business: 2, first: 6, second: 20 };
/** Near enough that a refund has a fee, and far enough that a change can go anywhere. */
export const DAYS_AHEAD = [3, 4, 5, 6];

export const STRETCHES = STOPS.flatMap((from, index) =>
  STOPS.slice(index + 1).map((to) => ({ from, to })),
);

export function runIdOn(date: string): string {
  return `${TRAIN}_${date.replaceAll('-', '')}`;
}
