import type { TicketSeat } from '#contracts';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';

type Place = Pick<TicketSeat, 'carriage' | 'seat' | 'berth'>;

export const useSeatWords = defineWords({
  en: {
    seat: 'Seat',
    berth: 'Berth',
    standing: 'Standing',
    place: (carriage: string, seat: string) => `Carriage ${carriage}, ${seat}`,
  },
  zh: {
    seat: '座位',
    berth: '铺位',
    standing: '无座',
    place: (carriage, seat) => `${carriage}车 ${seat}`,
  },
});

/** A place within its carriage: "02A", "017 Lower" or "Standing". */
export function useSeatLabel(): (place: Place) => string {
  const { standing } = useSeatWords();
  const { berths } = useVocabulary();
  return ({ seat, berth }) => (seat ?? standing) + (berth ? ` ${berths[berth]}` : '');
}

export function useSeatText(): (place: Place) => string {
  const words = useSeatWords();
  const labelOf = useSeatLabel();
  return (place) => words.place(place.carriage, labelOf(place));
}
