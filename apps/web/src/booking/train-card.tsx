import type { ReactNode } from 'react';
import { useFormat } from '../format/use-format.js';
import { useVocabulary } from '../language/vocabulary.js';
import { availabilityOf, type ChosenTrain } from '../trains/chosen-trains.js';
import { ClassOfferText } from '../trains/class-offer.js';
import { TripLine } from '../trains/trip-line.js';
import { Choice } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { setInUrl, useUrl } from '../ui/url-state.js';
import { seatsName } from './picked-seats.js';
import './booking.css';

/** One train of the journey, and the choice of its class. */
export function TrainCard({
  chosen: { train, offer },
  part,
}: {
  chosen: ChosenTrain;
  part: number;
}): ReactNode {
  const format = useFormat();
  const classes = useUrl().getAll('class');
  const choose = (seatClass: string): void =>
    setInUrl({ class: classes.with(part, seatClass), [seatsName(part)]: undefined });
  return (
    <Card title={format.date(train.departsAt, { dateStyle: 'full' })}>
      <TripLine trip={train} />
      <div className="class-choices" role="radiogroup" aria-label={useVocabulary().seatClass}>
        {train.classes.map((each) => (
          <Choice
            key={each.seatClass}
            type="radio"
            name={`class-${part}`}
            className="boxed"
            checked={each === offer}
            disabled={['waitlist', 'none'].includes(availabilityOf(each))}
            onChange={() => choose(each.seatClass)}
          >
            <ClassOfferText offer={{ ...each, waitlist: false }} isOnSale={train.sale === 'open'} />
          </Choice>
        ))}
      </div>
    </Card>
  );
}
