import type { ReactNode } from 'react';
import type { ClassOffer } from '#contracts';
import { useFormat } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { availabilityOf } from './chosen-trains.js';

const FEW = 20;

const useWords = defineWords({
  en: {
    from: (fare: ReactNode) => (
      <>
        <small>from </small>
        {fare}
      </>
    ),
    few: (count: number) => `${count} left`,
    seats: 'Available',
    'seat-change': 'With a seat change',
    waitlist: 'Join the waitlist',
    none: 'Sold out',
  },
  zh: {
    from: (fare) => (
      <>
        {fare}
        <small> 起</small>
      </>
    ),
    few: (count) => `余 ${count} 张`,
    seats: '有票',
    'seat-change': '需途中换座',
    waitlist: '候补',
    none: '无票',
  },
});

/** A class's name and fare and, while it is on sale, what is left of it. */
export function ClassOfferText({
  offer,
  isOnSale,
}: {
  offer: ClassOffer;
  isOnSale: boolean;
}): ReactNode {
  const words = useWords();
  const format = useFormat();
  const availability = availabilityOf(offer);
  const isFew = availability === 'seats' && offer.remaining <= FEW;
  const fare = format.money(offer.fare);
  return (
    <span className="class-offer">
      <span>{format.seatClass(offer.seatClass)}</span>{' '}
      <b>{offer.berths ? words.from(fare) : fare}</b>{' '}
      {isOnSale && (
        <small data-left={isFew ? 'few' : availability}>
          {isFew ? words.few(offer.remaining) : words[availability]}
        </small>
      )}
    </span>
  );
}
