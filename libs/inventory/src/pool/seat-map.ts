import type { SeatMap } from '#contracts';
import type { Row } from '../layout/layout.js';
import { contains } from '../seat-set.js';
import type { Access, Legs, Pool } from './pool.js';

type MappedRow = SeatMap['carriages'][number]['rows'][number];

/** What a buyer can have for the whole trip, carriage by carriage. */
export function seatMap(pool: Pool, legs: Legs, access: Access = pool.layout.allSeats): SeatMap {
  const { layout } = pool;
  const mapSeat = (index: number): MappedRow['sides'][number][number] => {
    const { seat, letter, berth } = layout.spot(index);
    const free = contains(access, index) && pool.isFree(index, legs);
    return { seat: seat ?? '', ...(letter && { letter }), ...(berth && { berth }), free };
  };
  const mapRow = ({ sides }: Row): MappedRow => ({
    sides: sides.map((side) => side.map((index) => (index === null ? null : mapSeat(index)))),
  });
  const drawn = layout.kind === 'standing' ? [] : layout.rows;
  return {
    kind: layout.kind,
    carriages: layout.carriages.map((carriage) => ({
      carriage,
      free: pool.count(legs, access, { carriage }),
      rows: drawn.filter((row) => row.carriage === carriage).map(mapRow),
    })),
  };
}
