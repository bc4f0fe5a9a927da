import { useMemo, type ReactNode } from 'react';
import type { ClassOccupancy, StationName } from '#contracts';
import { useFormat } from '../../format/use-format.js';
import { useVocabulary } from '../../language/vocabulary.js';
import { Select } from '../../ui/fields.js';
import { useFilter } from '../parts/filters.js';
import { useStaffWords } from '../staff-words.js';
import { carriagesOf, legLoads } from './occupancy.js';
import { useRunWords } from './run-words.js';
import { TrainDrawing } from './train-drawing.js';

interface SeatPictureProps {
  stops: StationName[];
  classes: ClassOccupancy[];
  isLive: boolean;
}

/** The train, narrowed to a class or a carriage. */
export function SeatPicture({ stops, classes, isLive }: SeatPictureProps): ReactNode {
  const words = { ...useVocabulary(), ...useStaffWords(), ...useRunWords() };
  const format = useFormat();
  const [seatClass, setSeatClass] = useFilter('class');
  const [carriage, setCarriage] = useFilter('carriage');
  const shown = useMemo(() => {
    const chosen = classes.filter((each) => each.seatClass === seatClass);
    return chosen.length > 0 ? chosen : classes;
  }, [classes, seatClass]);
  const carriages = useMemo(() => carriagesOf(shown), [shown]);
  const opened = carriages.find(({ number }) => number === carriage);
  return (
    <section className="card stack seat-picture" aria-label={words.seats}>
      <div className="spread wrap">
        <div className="toolbar">
          <Select
            label={words.seatClass}
            value={seatClass}
            onChange={(event) => setSeatClass(event.target.value)}
            options={[
              ['', words.all],
              ...classes.map((each) => [each.seatClass, format.seatClass(each.seatClass)] as const),
            ]}
          />
          <Select
            label={words.carriage}
            value={opened?.number ?? ''}
            onChange={(event) => setCarriage(event.target.value)}
            options={[['', words.all], ...carriages.map(({ number }) => [number, number] as const)]}
          />
        </div>
        <div className="row wrap">
          <ul className="row wrap legend">
            {Object.entries(words.kinds).map(([kind, name]) => (
              <li key={kind}>
                <i style={{ background: `var(--${kind})` }} />
                {name}
              </li>
            ))}
          </ul>
          <span role="status" className={isLive ? 'badge success' : 'badge warning'}>
            {isLive ? words.live : words.stale}
          </span>
        </div>
      </div>
      <TrainDrawing
        key={`${seatClass} ${carriage}`}
        stops={stops}
        carriages={opened ? [opened] : carriages}
        loads={legLoads(shown)}
        onOpen={setCarriage}
      />
    </section>
  );
}
