import { useState, type ReactNode } from 'react';
import { Form } from 'react-aria-components';
import type { Search, TrainOffer } from '#contracts';
import { useApi } from '../../api/queries.js';
import { clockTime, useFormat } from '../../format/use-format.js';
import { useVocabulary } from '../../language/vocabulary.js';
import { PlacePicker } from '../../search/place-picker.js';
import { placeMeant } from '../../search/places.js';
import { useToday } from '../../search/today.js';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { useStaffWords } from '../staff-words.js';
import { useWindowWords } from './window-words.js';

export interface ChosenTrain {
  train: TrainOffer;
  seatClass: string;
}

interface TrainStepProps {
  chosen?: ChosenTrain;
  onChoose: (chosen?: ChosenTrain) => void;
}

export function TrainStep({ chosen, onChoose }: TrainStepProps): ReactNode {
  const words = { ...useVocabulary(), ...useStaffWords(), ...useWindowWords() };
  const format = useFormat();
  const [typed, setTyped] = useState({ from: '', to: '', date: useToday() });
  const [search, setSearch] = useState<Search>();
  const find = async (): Promise<void> => {
    const [from, to] = await Promise.all([placeMeant(typed.from), placeMeant(typed.to)]);
    setSearch({ from, to, date: typed.date });
  };
  if (chosen) {
    return (
      <Card
        title={`${format.date(chosen.train.departsAt)} · ${format.seatClass(chosen.seatClass)}`}
        actions={<Button onPress={() => onChoose()}>{words.otherTrain}</Button>}
      >
        <TrainLine train={chosen.train} />
      </Card>
    );
  }
  return (
    <Card title={words.train}>
      <Form
        className="toolbar window-search"
        onSubmit={(event) => {
          event.preventDefault();
          void find();
        }}
      >
        <PlacePicker
          label={words.from}
          value={typed.from}
          onChange={(from) => setTyped({ ...typed, from })}
        />
        <PlacePicker
          label={words.to}
          value={typed.to}
          onChange={(to) => setTyped({ ...typed, to })}
        />
        <Field
          type="date"
          label={words.date}
          value={typed.date}
          onChange={(date) => setTyped({ ...typed, date })}
        />
        <Button type="submit" look="primary">
          {words.findTrains}
        </Button>
      </Form>
      {search && <Offers search={search} onChoose={onChoose} />}
    </Card>
  );
}

function TrainLine({ train }: { train: TrainOffer }): ReactNode {
  return (
    <p>
      <strong>{train.trainNumber}</strong> · {train.from.name} {clockTime(train.departsAt)} →{' '}
      {train.to.name} {clockTime(train.arrivesAt)}
      {train.daysOvernight > 0 && <sup>+{train.daysOvernight}</sup>}
    </p>
  );
}

function Offers({ search, onChoose }: TrainStepProps & { search: Search }): ReactNode {
  const words = useWindowWords();
  const format = useFormat();
  return (
    <Loaded query={useApi('searchTrains', { query: search }, { refetchInterval: 5000 })}>
      {({ trains }) => (
        <ul className="divided">
          {trains.length === 0 && <li className="muted">{words.noTrains}</li>}
          {trains.map((train) => (
            <li key={`${train.runId} ${train.from.code} ${train.to.code}`} className="window-offer">
              <TrainLine train={train} />
              {train.classes.map(({ seatClass, fare, remaining }) => (
                <Button
                  key={seatClass}
                  isDisabled={remaining === 0}
                  onPress={() => onChoose({ train, seatClass })}
                >
                  <small>{format.seatClass(seatClass)}</small> {format.money(fare)}{' '}
                  <small>
                    {train.sale === 'open' ? words.left(remaining) : words.sale[train.sale]}
                  </small>
                </Button>
              ))}
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}
