import { useEffect, useRef, type PointerEvent, type ReactNode } from 'react';
import type { Carriage, Place } from './occupancy.js';

/** In canvas pixels. The style sheet stretches the canvas to fit. */
const LEG_HEIGHT = 12;
const PLACE_WIDTH = { closed: 2, open: 12 };
const GAP = 1;

interface CarriageDrawingProps {
  carriage: Carriage;
  legCount: number;
  isOpen: boolean;
  pointed?: Place;
  onPoint: (place: Place) => void;
  onOpen: () => void;
}

/** A canvas, since a long train has too many stretches to be elements. */
export function CarriageDrawing(props: CarriageDrawingProps): ReactNode {
  const { carriage, legCount, isOpen, pointed, onPoint, onOpen } = props;
  const { number, places } = carriage;
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (canvas.current) paint(canvas.current, places, legCount, isOpen);
  }, [places, legCount, isOpen]);

  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const place = places[Math.floor(((clientX - left) / width) * places.length)];
    if (place) onPoint(place);
  }

  const column = pointed?.carriage === number ? places.indexOf(pointed) : undefined;
  const share = 100 / places.length;
  return (
    <div
      aria-hidden
      className={isOpen ? 'drawn-carriage open' : 'drawn-carriage'}
      style={{ flexGrow: places.length }}
      onPointerDown={point}
      onPointerMove={point}
      onClick={onOpen}
    >
      <b>
        <span>{number}</span>
      </b>
      <canvas ref={canvas} />
      {column !== undefined && <i style={{ left: `${column * share}%`, width: `${share}%` }} />}
    </div>
  );
}

function paint(canvas: HTMLCanvasElement, places: Place[], legs: number, isOpen: boolean): void {
  const [width, gap] = isOpen ? [PLACE_WIDTH.open, GAP] : [PLACE_WIDTH.closed, 0];
  const style = getComputedStyle(canvas);
  canvas.width = places.length * width;
  canvas.height = legs * LEG_HEIGHT;
  const context = canvas.getContext('2d');
  if (!context) return;
  const stroke = (column: number, from: number, to: number): void =>
    context.fillRect(
      column * width,
      from * LEG_HEIGHT,
      width - gap,
      (to - from) * LEG_HEIGHT - GAP,
    );

  for (const kind of ['free', 'quota', 'sold', 'resold', 'held', 'blocked']) {
    context.fillStyle = style.getPropertyValue(`--${kind}`);
    places.forEach(({ taken, isInQuota }, column) => {
      if (kind === (isInQuota ? 'quota' : 'free')) stroke(column, 0, legs);
      const firstSale = taken.findIndex(([, , why]) => why === 'sold');
      taken.forEach(([from, to, why], index) => {
        if (kind === (why === 'sold' && index > firstSale ? 'resold' : why))
          stroke(column, from, to);
      });
    });
  }
}
