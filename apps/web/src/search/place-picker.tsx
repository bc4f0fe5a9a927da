import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import {
  ComboBox,
  FieldError,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
} from 'react-aria-components';
import { useApi } from '../api/queries.js';
import { defineWords } from '../language/words.js';
import { romanised } from '../trains/station-name.js';
import { placesOf, SUGGESTIONS } from './places.js';

const useWords = defineWords({
  en: { placeholder: 'City or station', allStations: 'All stations' },
  zh: { placeholder: '汉字、拼音或简拼', allStations: '全部车站' },
});

interface Suggestion {
  id: string;
  note: string;
}

/** Popular cities until something is typed. */
function useSuggestions(typed: string): Suggestion[] {
  const { allStations } = useWords();
  const q = typed.trim();
  const cities = useApi('listCities', { query: { limit: SUGGESTIONS } }).data?.cities ?? [];
  const found = useApi(
    'listStations',
    { query: { q, limit: SUGGESTIONS } },
    { enabled: q !== '', placeholderData: keepPreviousData },
  );
  if (q === '') return cities.map((city) => ({ id: city.name, note: romanised(city) }));
  const stations = found.data?.stations ?? [];
  return placesOf(stations).map(({ name, station }) => ({
    id: name,
    note: station ? romanised(station) : allStations,
  }));
}

interface PlacePickerProps {
  label: string;
  value: string;
  onChange: (place: string) => void;
}

export function PlacePicker({ label, value, onChange }: PlacePickerProps): ReactNode {
  const { placeholder } = useWords();
  return (
    <ComboBox
      className="search-field"
      items={useSuggestions(value)}
      inputValue={value}
      onInputChange={onChange}
      menuTrigger="focus"
      allowsCustomValue
      allowsEmptyCollection
      isRequired
    >
      <Label>{label}</Label>
      <Input placeholder={placeholder} maxLength={200} onFocus={(event) => event.target.select()} />
      <FieldError className="field-error" />
      <Popover className="popover suggestions" offset={14} placement="bottom start">
        <ListBox<Suggestion>>
          {({ id, note }) => (
            <ListBoxItem className="spread" textValue={id}>
              {id} <small className="muted">{note}</small>
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </ComboBox>
  );
}
