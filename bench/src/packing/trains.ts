import { layoutsOf, type Layout } from '#inventory';

/** One class of ABC|DF seats, in carriages of 90 and a shorter last one. */
export function secondClass(seats: number): Layout {
  const formation = Array.from({ length: Math.ceil(seats / 90) }, (_, index) => {
    const own = Math.min(90, seats - index * 90);
    const rows = Math.ceil(own / 5);
    const missing = ['A', 'B', 'C', 'D', 'F']
      .slice(0, rows * 5 - own)
      .map((letter) => `01${letter}`);
    const carriage = {
      kind: 'seats' as const,
      seatClass: 'second',
      rows,
      pattern: 'ABC|DF',
      missing,
    };
    return { number: String(index + 1), carriage };
  });
  const layout = layoutsOf(formation).get('second');
  if (!layout) throw new RangeError('A train needs at least one seat');
  return layout;
}
