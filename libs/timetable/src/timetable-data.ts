/** A whole timetable as plain JSON. It is stored, so a change of shape needs a new `format`. */
export interface TimetableData {
  format: 1;
  stations: StationData[];
  routes: RouteData[];
  calendars: CalendarData[];
  trains: TrainData[];
  transfers: TransferData[];
  zoneFares: ZoneFare[];
}

export interface StationData {
  code: string;
  name: string;
  city?: string;
  pinyin: string;
  initials: string;
  timeZone: string;
  /** The name in other languages, by language tag. */
  translations?: Record<string, string>;
}

export interface RouteData {
  id: string;
  name: string;
  /** The zone in which the times of its trains are counted. */
  timeZone: string;
}

/** Dates are days since 1970-01-01. */
export interface CalendarData {
  /** `weekdays` starts with Monday. */
  weekly?: { firstDay: number; lastDay: number; weekdays: boolean[] };
  addedDays: number[];
  removedDays: number[];
}

/** Each list has one entry for each stop, unless it says otherwise. */
export interface TrainData {
  number: string;
  /** Positions in the timetable's `routes`, `calendars` and `stations`. */
  route: number;
  calendar: number;
  stations: number[];
  /** Seconds from noon less twelve hours on the service date. */
  arrivals: number[];
  departures: number[];
  km: number[];
  /** Positions of the stops where nobody may board, or alight. The two ends go without saying. */
  noBoarding?: number[];
  noAlighting?: number[];
  /** An empty string is a stop in no zone. */
  fareZones?: string[];
}

/** A rule for changing trains, between station codes. Routes and train numbers narrow it. */
export interface TransferData {
  from: string;
  to: string;
  /** Absent when the feed allows the change without giving a time. */
  seconds?: number;
  forbidden?: boolean;
  fromRoute?: string;
  toRoute?: string;
  fromTrain?: string;
  toTrain?: string;
}

export interface ZoneFare {
  route?: string;
  fromZone?: string;
  toZone?: string;
  /** A decimal in major units, such as "3.75". */
  price: string;
  currency: string;
}
