import type { BerthLevel, Preferences } from '#contracts';
import { availabilityOf, type ChosenTrain } from '../trains/chosen-trains.js';

export interface PickedSeat {
  carriage: string;
  seat: string;
  berth?: BerthLevel;
}

/** The URL's name for the seats picked on one train of the journey. */
export function seatsName(part: number): string {
  return `seat${part + 1}`;
}

export function encodeSeat({ carriage, seat, berth }: PickedSeat): string {
  return [carriage, seat, ...(berth ? [berth] : [])].join('_');
}

/** In passenger order. Before there are passengers, every seat that was picked. */
export function pickedSeats(url: URLSearchParams, part: number, party: number): PickedSeat[] {
  return url
    .getAll(seatsName(part))
    .slice(0, party || undefined)
    .map((text) => {
      const [carriage = '', seat = '', berth] = text.split('_');
      return { carriage, seat, berth: berth as BerthLevel | undefined };
    });
}

export function preferencesOf(
  { offer }: ChosenTrain,
  picked: PickedSeat[],
  party: number,
): Preferences | undefined {
  if (availabilityOf(offer, party) === 'seat-change') return { allowSeatChange: true };
  if (picked.length === 0) return undefined;
  return { seats: picked.map(({ carriage, seat }) => ({ carriage, seat })), required: true };
}
