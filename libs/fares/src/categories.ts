import type { PassengerCategory, Rules } from '#contracts';

export interface Traveller {
  readonly category: PassengerCategory;
  readonly birthDate?: string | null | undefined;
}

/** Whole years of age on a date. Someone born on 29 February turns older on 1 March. */
export function ageOn(birthDate: string, date: string): number {
  const years = Number(date.slice(0, 4)) - Number(birthDate.slice(0, 4));
  return date.slice(5) < birthDate.slice(5) ? years - 1 : years;
}

/** The category that a passenger pays as on a travel date. Age alone makes a child. */
export function categoryOn(rules: Rules, traveller: Traveller, date: string): PassengerCategory {
  const { birthDate, category } = traveller;
  if (birthDate && ageOn(birthDate, date) < rules.categories.child.underAge) return 'child';
  return category === 'child' ? 'adult' : category;
}

export function isSeniorOn(rules: Rules, { birthDate }: Traveller, date: string): boolean {
  return birthDate ? ageOn(birthDate, date) > rules.categories.seniorAge : false;
}

/** Whether a party of these categories is children without the adult that they need. */
export function lacksAdult(rules: Rules, party: readonly PassengerCategory[]): boolean {
  return rules.categories.child.needsAdult && party.every((category) => category === 'child');
}

/** The percentage of the full fare that each category pays in a seat class. */
export function sharesOf(rules: Rules, seatClass: string): Record<PassengerCategory, number> {
  const { child, student, disabledServiceMember } = rules.categories;
  const share = ({ percent, percentByClass }: typeof student): number =>
    new Map(Object.entries(percentByClass)).get(seatClass) ?? percent;
  return {
    adult: 100,
    child: share(child),
    student: share(student),
    'disabled-service-member': share(disabledServiceMember),
  };
}
