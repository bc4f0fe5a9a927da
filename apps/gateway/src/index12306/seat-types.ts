import type { OperatorSettings } from '#contracts';

type Classes = OperatorSettings['classes'];

/** In the order of their codes: the class id and the Chinese name that each goes by. */
const SEAT_TYPES = [
  ['business', '商务座'],
  ['first', '一等座'],
  ['second', '二等座'],
  ['second-compartment', '二等包座'],
  ['first-sleeper', '一等卧'],
  ['second-sleeper', '二等卧'],
  ['soft-sleeper', '软卧'],
  ['hard-sleeper', '硬卧'],
  ['hard-seat', '硬座'],
  ['deluxe-soft-sleeper', '高级软卧'],
  ['emu-sleeper', '动卧'],
  ['soft-seat', '软座'],
  ['premier', '特等座'],
  ['standing', '无座'],
] as const;
const OTHER = SEAT_TYPES.length;

export function seatTypeOf(classes: Classes, seatClass: string): number {
  const names = Object.values(classes[seatClass] ?? {});
  const named = SEAT_TYPES.findIndex(([, name]) => names.includes(name));
  const code = named < 0 ? SEAT_TYPES.findIndex(([id]) => id === seatClass) : named;
  return code < 0 ? OTHER : code;
}

/** A purchase names only the code, so of the classes that share one, only the first is sold. */
export function classesOnSale(classes: Classes): Map<number, string> {
  const lastFirst = Object.keys(classes).reverse();
  return new Map(lastFirst.map((seatClass) => [seatTypeOf(classes, seatClass), seatClass]));
}
