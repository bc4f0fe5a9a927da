import type { ReactNode } from 'react';
import { sumOf, type ClassOffer, type Passenger } from '#contracts';
import { useFormat } from '../format/use-format.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { useSeatText } from '../tickets/seat-text.js';
import { availabilityOf, type ChosenTrain } from '../trains/chosen-trains.js';
import { useUrl } from '../ui/url-state.js';
import { pickedSeats, type PickedSeat } from './picked-seats.js';
import { PriceLine } from '../payment/price-line.js';

const useWords = defineWords({
  en: {
    atMost: 'At most',
    exact:
      'Concessions and cheaper berths come off this. You’ll see the exact price before you pay.',
  },
  zh: { atMost: '最高', exact: '优惠票和较低价的铺位将按实价计算，支付前会显示准确金额。' },
});

/** The full fare; for a berth that we are to choose, the dearest. */
function highestFare({ fare, berths = [] }: ClassOffer, picked?: PickedSeat): number {
  const possible = berths.filter(({ berth }) => !picked || berth === picked.berth);
  return Math.max(fare, ...possible.map((each) => each.fare));
}

export function PriceSummary({
  trains,
  party,
}: {
  trains: ChosenTrain[];
  party: Passenger[];
}): ReactNode {
  const words = useWords();
  const vocabulary = useVocabulary();
  const format = useFormat();
  const seatText = useSeatText();
  const url = useUrl();
  const lines = trains.flatMap(({ train, offer }, part) => {
    // With a change of seat, the railway chooses the seats.
    const changesSeat = availabilityOf(offer, party.length || 1) === 'seat-change';
    const picked = changesSeat ? [] : pickedSeats(url, part, party.length);
    return Array.from({ length: party.length || picked.length || 1 }, (_, index) => {
      const { realName = vocabulary.categories.adult, category = 'adult' } = party[index] ?? {};
      const seat = picked[index];
      return {
        label: realName,
        note: [
          train.trainNumber,
          format.seatClass(offer.seatClass),
          ...(seat ? [seatText(seat)] : []),
        ].join(' · '),
        amount: highestFare(offer, seat),
        isExact: !changesSeat && category === 'adult' && (!offer.berths || seat !== undefined),
      };
    });
  });
  const isExact = lines.every((line) => line.isExact);
  return (
    <div className="divided">
      {lines.map(({ label, note, amount }, index) => (
        <PriceLine key={index} label={label} note={note} amount={amount} />
      ))}
      <PriceLine
        isTotal
        label={isExact ? vocabulary.total : words.atMost}
        amount={sumOf(lines, ({ amount }) => amount)}
      />
      {!isExact && <small className="muted block">{words.exact}</small>}
    </div>
  );
}
