import { ChevronDown } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { TrainOffer } from '#contracts';
import { clockTime, useFormat } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { availabilityOf, valuesOf, type ChosenTrain } from '../trains/chosen-trains.js';
import { ClassOfferText } from '../trains/class-offer.js';
import { StopTimeline } from '../trains/stop-timeline.js';
import { TripLine } from '../trains/trip-line.js';
import { hrefOf } from '../ui/url-state.js';
import type { Changing } from './changing.js';
import { useTrainTypes } from './train-types.js';

const useWords = defineWords({
  en: {
    stops: 'Stops',
    fastest: 'Fastest',
    suspended: 'Sales paused',
    opens: (date: string, time: string) => `On sale ${date}, ${time}`,
  },
  zh: {
    stops: '经停站',
    fastest: '最快',
    suspended: '暂停发售',
    opens: (date, time) => `${date} ${time} 起售`,
  },
});

/** Where choosing a class leads, if anywhere. A change can't wait in line. */
function nextStep(chosen: ChosenTrain, changing?: Changing): string | undefined {
  const availability = availabilityOf(chosen.offer);
  if (availability === 'none' || (changing && availability === 'waitlist')) return undefined;
  const path = availability === 'waitlist' ? '/book/waitlist' : '/book';
  return hrefOf(changing ? '/book/change' : path, { ...valuesOf([chosen]), ...changing });
}

interface TrainRowProps {
  train: TrainOffer;
  isFastest: boolean;
  changing?: Changing;
}

export const TrainRow = memo(function TrainRow({
  train,
  isFastest,
  changing,
}: TrainRowProps): ReactNode {
  const words = useWords();
  const format = useFormat();
  const type = useTrainTypes()[train.type] ?? train.type;
  const [showsStops, setShowsStops] = useState(false);
  return (
    <li className="train-row" aria-label={train.trainNumber}>
      <TripLine trip={train} />
      <div className="class-tiles">
        {train.classes.map((offer) => {
          const href = nextStep({ train, offer }, changing);
          const shown = changing ? { ...offer, waitlist: false } : offer;
          const text = <ClassOfferText offer={shown} isOnSale={train.sale === 'open'} />;
          return href ? (
            <Link key={offer.seatClass} href={href}>
              {text}
            </Link>
          ) : (
            <div key={offer.seatClass}>{text}</div>
          );
        })}
      </div>
      <div className="train-notes">
        {isFastest && <span className="badge success">{words.fastest}</span>}
        {train.sale === 'suspended' && <span className="badge danger">{words.suspended}</span>}
        {train.sale === 'not-yet' && (
          <span className="badge warning">
            {words.opens(format.date(train.saleOpensAt), clockTime(train.saleOpensAt))}
          </span>
        )}
        <span>{[type, ...train.tags].join(' · ')}</span>
        <button type="button" aria-expanded={showsStops} onClick={() => setShowsStops(!showsStops)}>
          {words.stops}
          <ChevronDown />
        </button>
      </div>
      {showsStops && (
        <div className="train-stops">
          <StopTimeline train={train} />
        </div>
      )}
    </li>
  );
});
