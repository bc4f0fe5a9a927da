import { SearchX } from 'lucide-react';
import { useDeferredValue, useMemo, type ReactNode } from 'react';
import type { TrainOffer } from '#contracts';
import { defineWords } from '../language/words.js';
import { Button } from '../ui/button.js';
import { Empty } from '../ui/states.js';
import { setInUrl, useUrl } from '../ui/url-state.js';
import { useChanging } from './changing.js';
import { FILTER_NAMES, sift, sortOf, SORTS, type Sort } from './sift.js';
import { TrainRow } from './train-row.js';

/** Enough to fill a screen at once. The rest are drawn without holding up the page. */
const FIRST_ROWS = 12;

const useWords = defineWords({
  en: {
    count: (count: number) => `${count} direct train${count === 1 ? '' : 's'}`,
    sortBy: 'Sort by',
    sorts: { departure: 'Departure', arrival: 'Arrival', duration: 'Duration', fare: 'Price' },
    noMatch: 'No train matches these filters',
    clear: 'Clear the filters',
  },
  zh: {
    count: (count) => `${count} 趟直达列车`,
    sortBy: '排序',
    sorts: { departure: '出发最早', arrival: '到达最早', duration: '历时最短', fare: '价格最低' },
    noMatch: '没有符合筛选条件的车次',
    clear: '清除筛选',
  },
});

function clearFilters(): void {
  setInUrl(Object.fromEntries(FILTER_NAMES.map((name) => [name, undefined])));
}

export function TrainList({ trains }: { trains: TrainOffer[] }): ReactNode {
  const words = useWords();
  const url = useUrl();
  const changing = useChanging();
  const sifted = useMemo(() => sift(trains, url), [trains, url]);
  const shown = useDeferredValue(sifted, sifted.slice(0, FIRST_ROWS));
  const durations = trains.map(({ durationMinutes }) => durationMinutes);
  const shortest = new Set(durations).size > 1 ? Math.min(...durations) : undefined;
  return (
    <>
      <div className="spread wrap">
        <h2 aria-live="polite">{words.count(sifted.length)}</h2>
        <div className="segments" role="group" aria-label={words.sortBy}>
          {(Object.keys(SORTS) as Sort[]).map((sort) => (
            <button
              key={sort}
              type="button"
              aria-pressed={sort === sortOf(url)}
              onClick={() => setInUrl({ sort })}
            >
              {words.sorts[sort]}
            </button>
          ))}
        </div>
      </div>
      {shown.length === 0 ? (
        <Empty icon={SearchX} title={words.noMatch}>
          <Button onPress={clearFilters}>{words.clear}</Button>
        </Empty>
      ) : (
        <ol className="train-list">
          {shown.map((train) => (
            <TrainRow
              key={`${train.runId} ${train.departsAt} ${train.arrivesAt}`}
              train={train}
              isFastest={train.durationMinutes === shortest}
              changing={changing}
            />
          ))}
        </ol>
      )}
    </>
  );
}
