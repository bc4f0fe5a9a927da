import type { Preferences } from '#contracts';
import type { PartyMember } from './request.js';
import type { Vacancies } from './vacancies.js';

/** What a buyer can wish for. */
export type Wish = Omit<Preferences, 'required' | 'allowSeatChange'>;

/** Chooses within one kind of accommodation. */
export interface SeatSelector {
  /** The parts of a wish that mean something in this kind of accommodation. */
  readonly understands: readonly (keyof Wish)[];
  /**
   * One seat for each member, in order, or undefined if the wish can't be met. There is a vacancy
   * for everyone, and the vacancies already keep to a wished carriage and position.
   */
  select(vacancies: Vacancies, party: readonly PartyMember[], wish: Wish): number[] | undefined;
}
