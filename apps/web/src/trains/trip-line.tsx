import type { ReactNode } from 'react';
import { daysBetween, MINUTE, type Ticket } from '#contracts';
import { clockTime, dateOf, useFormat } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { StationName } from './station-name.js';
import './trains.css';

export type Trip = Pick<Ticket, 'trainNumber' | 'from' | 'to' | 'departsAt' | 'arrivesAt'>;

const useWords = defineWords({
  en: { later: (days: number) => `+${days} day${days > 1 ? 's' : ''}` },
  zh: { later: (days) => `+${days}天` },
});

/** Departure, the train and how long it takes, and arrival. */
export function TripLine({ trip }: { trip: Trip }): ReactNode {
  const words = useWords();
  const format = useFormat();
  const { departsAt, arrivesAt } = trip;
  const minutes = Math.round((Date.parse(arrivesAt) - Date.parse(departsAt)) / MINUTE);
  const days = daysBetween(dateOf(departsAt), dateOf(arrivesAt));
  return (
    <div className="trip-line">
      <p>
        <time dateTime={departsAt}>{clockTime(departsAt)}</time>
        <StationName station={trip.from} />
      </p>
      <p className="track">
        <b>{trip.trainNumber}</b>
        <i />
        <small>{format.duration(minutes)}</small>
      </p>
      <p>
        <time dateTime={arrivesAt}>
          {days > 0 && <sup>{words.later(days)}</sup>}
          {clockTime(arrivesAt)}
        </time>
        <StationName station={trip.to} />
      </p>
    </div>
  );
}
