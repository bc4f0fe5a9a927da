import { memo, useState, type CSSProperties, type ReactNode } from 'react';
import type { StationName } from '#contracts';
import { useFormat } from '../../format/use-format.js';
import { useSeatText } from '../../tickets/seat-text.js';
import { StationName as Station } from '../../trains/station-name.js';
import { useStaffWords } from '../staff-words.js';
import { CarriageDrawing } from './carriage-drawing.js';
import type { Carriage, Place } from './occupancy.js';
import { LoadBar, percent } from './run-marks.js';
import { useRunWords } from './run-words.js';

interface TrainDrawingProps {
  stops: StationName[];
  carriages: Carriage[];
  loads: number[];
  onOpen: (carriage: string) => void;
}

/** Seats across and stops down, so that a ticket is a stroke from one stop to another. */
export function TrainDrawing({ stops, carriages, loads, onOpen }: TrainDrawingProps): ReactNode {
  const words = { ...useStaffWords(), ...useRunWords() };
  const describe = useDescription(stops);
  const [cursor, setCursor] = useState<number>();
  const places = carriages.flatMap((carriage) => carriage.places);
  const pointed = cursor === undefined ? undefined : places[cursor];
  return (
    <>
      <div className="train-drawing" style={{ '--legs': loads.length } as CSSProperties}>
        <StopNames stops={stops} />
        <div className="drawn-train">
          {carriages.map((carriage) => (
            <CarriageDrawing
              key={carriage.number}
              carriage={carriage}
              legCount={loads.length}
              isOpen={carriages.length === 1}
              pointed={pointed}
              onPoint={(place) => setCursor(places.indexOf(place))}
              onOpen={() => onOpen(carriage.number)}
            />
          ))}
          {/* Unseen: it lets the arrow keys and screen readers walk along the seats. */}
          <input
            type="range"
            aria-label={words.seat}
            aria-valuetext={pointed && describe(pointed)}
            max={places.length - 1}
            value={cursor ?? 0}
            onFocus={() => setCursor(cursor ?? 0)}
            onChange={(event) => setCursor(event.target.valueAsNumber)}
          />
        </div>
        <LegLoads stops={stops} loads={loads} />
      </div>
      <p className={pointed ? 'readout' : 'readout muted'}>
        {pointed ? describe(pointed) : words.hint}
      </p>
    </>
  );
}

// Memoised, so that moving the pointer does not render a long line's stops again.
const StopNames = memo(function StopNames({ stops }: { stops: StationName[] }): ReactNode {
  return (
    <ol className="stop-names" aria-hidden>
      {stops.map((stop, index) => (
        <li key={index} title={stop.name}>
          <Station station={stop} />
        </li>
      ))}
    </ol>
  );
});

const LegLoads = memo(function LegLoads({
  stops,
  loads,
}: Pick<TrainDrawingProps, 'stops' | 'loads'>): ReactNode {
  const words = useRunWords();
  return (
    <ol className="leg-loads" aria-label={words.legLoad}>
      {loads.map((share, leg) => (
        <li
          key={leg}
          aria-label={`${stops[leg]?.name ?? ''} → ${stops[leg + 1]?.name ?? ''} ${percent(share)}`}
        >
          <LoadBar share={share} />
        </li>
      ))}
    </ol>
  );
});

function useDescription(stops: StationName[]): (place: Place) => string {
  const words = useRunWords();
  const format = useFormat();
  const seatText = useSeatText();
  return (place) => {
    const stretches = place.taken.map(
      ([from, to, kind]) =>
        `${stops[from]?.name ?? ''} → ${stops[to]?.name ?? ''} ${words.kinds[kind]}`,
    );
    return [
      seatText(place),
      format.seatClass(place.seatClass),
      ...(stretches.length > 0 ? stretches : [words.freeThroughout]),
    ].join(' · ');
  };
}
