/** G71's stops, for trips that are easier to read by number. */
export const STOPS =
  'BXP GMP BMP SJP EDP HPP HFF ZAF ZLN XJN WHN CWQ HVQ LPQ SNQ IZQ IUQ IOQ'.split(' ');

export const between = (from: number, to: number) => ({ from: STOPS[from]!, to: STOPS[to]! });

/** Edits an operator file so that G71 has one business seat and two first-class ones. */
export function shrinkG71(file: any) {
  file.carriages.lone = { kind: 'seats', seatClass: 'business', rows: 1, pattern: 'A' };
  file.carriages.pair = { kind: 'seats', seatClass: 'first', rows: 1, pattern: 'AC' };
  file.sets.small = ['lone', 'pair', 'second-90', 'second-90'];
  file.trains.unshift({ trains: ['G71'], set: 'small' });
}
