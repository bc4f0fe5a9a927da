import type { ReactNode } from 'react';
import { Toolbar } from 'react-aria-components';
import type { SeatMap } from '#contracts';
import { useVocabulary } from '../language/vocabulary.js';
import type { PickedSeat } from './picked-seats.js';

interface CarriagePlanProps {
  kind: SeatMap['kind'];
  plan: SeatMap['carriages'][number];
  picked: PickedSeat[];
  onPick: (seat: PickedSeat) => void;
}

/** A carriage from above. It is one tab stop, and the arrow keys move between its seats. */
export function CarriagePlan({
  kind,
  plan: { carriage, rows },
  picked,
  onPick,
}: CarriagePlanProps): ReactNode {
  const words = useVocabulary();
  const drawSeat = (
    place: (typeof rows)[number]['sides'][number][number],
    index: number,
  ): ReactNode => {
    if (!place) return <i key={index} className="seat" />;
    const { seat, berth, free } = place;
    const isPicked = picked.some((each) => each.carriage === carriage && each.seat === seat);
    const state = free ? 'free' : 'taken';
    return (
      <button
        key={index}
        type="button"
        className="seat"
        data-state={isPicked ? 'picked' : state}
        aria-pressed={isPicked}
        disabled={!free && !isPicked}
        onClick={() => onPick({ carriage, seat, berth })}
      >
        {seat.replace(/^0+/, '')} {berth && <small>{words.berths[berth]}</small>}
      </button>
    );
  };
  return (
    <div className="carriage-track">
      <Toolbar className={`carriage ${kind}`} aria-label={`${words.carriage} ${carriage}`}>
        {rows.map(({ sides }, row) => (
          <div key={row} className="seat-row">
            {sides.map((side, index) => (
              <div key={index}>{side.map(drawSeat)}</div>
            ))}
          </div>
        ))}
      </Toolbar>
    </div>
  );
}
