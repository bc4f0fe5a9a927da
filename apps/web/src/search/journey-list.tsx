import { Footprints, Route } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { JourneyOffer, Search } from '#contracts';
import { useApi } from '../api/queries.js';
import { useFormat } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { valuesOf, type ChosenTrain } from '../trains/chosen-trains.js';
import { TripLine } from '../trains/trip-line.js';
import { ButtonLink } from '../ui/button.js';
import { Empty, Loaded } from '../ui/states.js';
import { hrefOf } from '../ui/url-state.js';

const useWords = defineWords({
  en: {
    title: 'With a transfer',
    none: 'No journey with a transfer either',
    noneText: 'None has seats on every train and beats the direct ones. Try another date.',
    transfer: (time: string, sameStation: boolean) =>
      `${time} to change ${sameStation ? 'in the same station' : 'stations across the city'}`,
    inAll: (time: string) => `${time} in all`,
    choose: 'Choose',
  },
  zh: {
    title: '中转换乘',
    none: '没有合适的中转方案',
    noneText: '没有各程均有票且优于直达的方案，请试试其他日期。',
    transfer: (time, sameStation) => `${sameStation ? '同站换乘' : '同城异站换乘'} ${time}`,
    inAll: (time) => `全程 ${time}`,
    choose: '预订',
  },
});

export function JourneyList({ search }: { search: Search }): ReactNode {
  const words = useWords();
  return (
    <>
      <h2>{words.title}</h2>
      <Loaded query={useApi('searchJourneys', { query: search })}>
        {({ journeys }) => {
          const indirect = journeys.filter(({ parts }) => parts.length > 1);
          if (indirect.length === 0)
            return <Empty icon={Route} title={words.none} text={words.noneText} />;
          return (
            <ol className="train-list">
              {indirect.map((journey, index) => (
                <JourneyRow key={index} journey={journey} />
              ))}
            </ol>
          );
        }}
      </Loaded>
    </>
  );
}

function cheapestClasses({ parts }: JourneyOffer): ChosenTrain[] {
  return parts.flatMap((train) =>
    train.classes
      .filter(({ remaining }) => remaining > 0)
      .sort((one, other) => one.fare - other.fare)
      .slice(0, 1)
      .map((offer) => ({ train, offer })),
  );
}

function JourneyRow({ journey }: { journey: JourneyOffer }): ReactNode {
  const words = useWords();
  const format = useFormat();
  return (
    <li className="card journey-row">
      <div className="stack">
        {journey.parts.map((train, index) => {
          const transfer = journey.transfers[index];
          return (
            <Fragment key={index}>
              <TripLine trip={train} />
              {transfer && (
                <p className="transfer">
                  <Footprints />
                  {words.transfer(format.duration(transfer.minutes), transfer.sameStation)}
                </p>
              )}
            </Fragment>
          );
        })}
      </div>
      <div className="spread wrap">
        <p>
          <span className="amount block">{format.money(journey.fare)}</span>
          <small className="muted">{words.inAll(format.duration(journey.durationMinutes))}</small>
        </p>
        <ButtonLink look="primary" href={hrefOf('/book', valuesOf(cheapestClasses(journey)))}>
          {words.choose}
        </ButtonLink>
      </div>
    </li>
  );
}
