import type { ReactNode } from 'react';
import type { TrainOffer } from '#contracts';
import { useApi } from '../api/queries.js';
import { clockTime } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { Loaded } from '../ui/states.js';
import { StationName } from './station-name.js';

const useWords = defineWords({
  en: { dwell: (minutes: number, until: string) => `${minutes} min, leaves ${until}` },
  zh: { dwell: (minutes, until) => `停 ${minutes} 分，${until} 开` },
});

/** Every stop of a run, with the stretch that the passenger rides drawn in. */
export function StopTimeline({ train }: { train: TrainOffer }): ReactNode {
  const words = useWords();
  return (
    <Loaded query={useApi('getRun', { params: { runId: train.runId } })}>
      {({ stops }) => {
        const first = stops.findIndex(({ departsAt }) => departsAt === train.departsAt);
        const last = stops.findLastIndex(({ arrivesAt }) => arrivesAt === train.arrivesAt);
        return (
          <ol className="timeline">
            {stops.map((stop, index) => (
              <li
                key={index}
                data-ridden={index >= first && index < last}
                data-called={index >= first && index <= last}
              >
                <time>{clockTime(stop.arrivesAt ?? stop.departsAt ?? '')}</time>
                <i />
                <StationName station={stop} />
                {stop.dwellMinutes !== null && stop.departsAt && (
                  <small>{words.dwell(stop.dwellMinutes, clockTime(stop.departsAt))}</small>
                )}
              </li>
            ))}
          </ol>
        );
      }}
    </Loaded>
  );
}
