import { ArrowLeftRight, Search as SearchIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Form } from 'react-aria-components';
import { useLocation } from 'wouter';
import type { Search } from '#contracts';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { Button } from '../ui/button.js';
import { hrefOf, type Values } from '../ui/url-state.js';
import { PlacePicker } from './place-picker.js';
import { placeMeant } from './places.js';
import { useToday } from './today.js';
import './search-form.css';

const useWords = defineWords({
  en: { from: 'From', to: 'To', date: 'Date', swap: 'Swap the stations' },
  zh: { from: '出发地', to: '目的地', date: '出发日期', swap: '交换出发地和目的地' },
});

/** `keep` is what else the URL of the results must hold. */
export function SearchForm({ initial, keep }: { initial: Search; keep?: Values }): ReactNode {
  const words = useWords();
  const { findTrains } = useVocabulary();
  const [, navigate] = useLocation();
  const [from, setFrom] = useState(initial.from);
  const [to, setTo] = useState(initial.to);
  const [date, setDate] = useState(initial.date);
  const swap = (): void => {
    setFrom(to);
    setTo(from);
  };
  const search = async (): Promise<void> => {
    const [start, end] = await Promise.all([from, to].map(placeMeant));
    navigate(hrefOf('/trains', { from: start, to: end, date, ...keep }));
  };
  return (
    <Form
      className="search-form"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        void search();
      }}
    >
      <PlacePicker label={words.from} value={from} onChange={setFrom} />
      <Button aria-label={words.swap} onPress={swap}>
        <ArrowLeftRight />
      </Button>
      <PlacePicker label={words.to} value={to} onChange={setTo} />
      <label className="search-field">
        <span>{words.date}</span>
        <input
          type="date"
          required
          min={useToday()}
          max="9999-12-31"
          value={date}
          onChange={(event) => setDate(event.target.value)}
        />
      </label>
      <Button type="submit" look="primary">
        <SearchIcon />
        {findTrains}
      </Button>
    </Form>
  );
}
