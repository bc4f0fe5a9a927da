import { SlidersHorizontal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client.js';
import { useFormat } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { StationName } from '../trains/station-name.js';
import { Button } from '../ui/button.js';
import { Choice } from '../ui/fields.js';
import { setInUrl, toggled, useUrl } from '../ui/url-state.js';
import { FILTER_NAMES, type Facet } from './sift.js';
import { useTrainTypes } from './train-types.js';

const useWords = defineWords({
  en: {
    filters: 'Filters',
    available: 'Only trains with seats',
    leaves: 'Departure',
    type: 'Train',
    class: 'Class',
    fromStation: 'Leaving from',
    toStation: 'Arriving at',
  },
  zh: {
    filters: '筛选',
    available: '只看有票',
    leaves: '出发时段',
    type: '车次类型',
    class: '席别',
    fromStation: '出发车站',
    toStation: '到达车站',
  },
});

type Option = readonly [value: string, text: ReactNode];

const QUARTERS: Option[] = [
  ['0', '00:00–06:00'],
  ['6', '06:00–12:00'],
  ['12', '12:00–18:00'],
  ['18', '18:00–24:00'],
];

export function Filters({ offered }: { offered: Output<'searchTrains'>['filters'] }): ReactNode {
  const words = useWords();
  const format = useFormat();
  const types = useTrainTypes();
  const url = useUrl();
  const [isOpen, setOpen] = useState(false);
  const stations = (list: typeof offered.fromStations): Option[] =>
    list.map((station) => [station.code, <StationName station={station} />]);
  const facets: [Facet, Option[]][] = [
    ['leaves', QUARTERS],
    ['type', offered.types.map((type) => [type, types[type] ?? type])],
    ['class', offered.seatClasses.map((id) => [id, format.seatClass(id)])],
    ['fromStation', stations(offered.fromStations)],
    ['toStation', stations(offered.toStations)],
  ];
  const inUse = FILTER_NAMES.filter((name) => url.has(name)).length;
  return (
    <aside className="filters" aria-label={words.filters} data-open={isOpen}>
      <Button aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
        <SlidersHorizontal />
        {words.filters}
        {inUse > 0 && <span className="badge success">{inUse}</span>}
      </Button>
      <div>
        <Choice
          checked={url.has('available')}
          onChange={(on) => setInUrl({ available: on ? '1' : undefined })}
        >
          {words.available}
        </Choice>
        {facets
          .filter(([name, options]) => options.length > 1 || url.has(name))
          .map(([name, options]) => (
            <fieldset key={name}>
              <legend>{words[name]}</legend>
              {options.map(([value, text]) => (
                <Choice
                  key={value}
                  checked={url.getAll(name).includes(value)}
                  onChange={() => setInUrl({ [name]: toggled(url.getAll(name), value) })}
                >
                  {text}
                </Choice>
              ))}
            </fieldset>
          ))}
      </div>
    </aside>
  );
}
