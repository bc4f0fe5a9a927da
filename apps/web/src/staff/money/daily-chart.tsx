import type { ReactNode } from 'react';
import { addDays, daysBetween, type Days } from '#contracts';
import { useFormat } from '../../format/use-format.js';
import './daily-chart.css';

/** The API's limit. A longer period is refused, but shows the last answer until then. */
const MAX_DAYS = 366;

export function datesOf({ from, to }: Days): string[] {
  const length = Math.min(daysBetween(from, to) + 1, MAX_DAYS);
  return Array.from({ length }, (_, day) => addDays(from, day));
}

/** A round figure at or above the highest amount, whose half is round too. */
function topOfAxis(highest: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(highest, 100)));
  return unit * ([1, 2, 3, 4, 6, 8].find((steps) => steps * unit >= highest) ?? 10);
}

interface DailyChartProps {
  measure: string;
  currency: string;
  days: { date: string; amount: number }[];
}

/** Hidden from screen readers, which have the same figures in a table. */
export function DailyChart({ measure, currency, days }: DailyChartProps): ReactNode {
  const format = useFormat();
  const top = topOfAxis(Math.max(...days.map(({ amount }) => amount)));
  const labelEvery = Math.ceil(days.length / 4);
  return (
    <div className={`daily-chart ${measure}`} aria-hidden>
      <ol className="axis">
        {[top, top / 2, 0].map((amount) => (
          <li key={amount}>{format.money(amount, currency)}</li>
        ))}
      </ol>
      <ol className="bars">
        {days.map(({ date, amount }, index) => (
          <li key={date} title={`${format.date(date)}: ${format.money(amount, currency)}`}>
            <i style={{ height: `${(amount / top) * 100}%` }} />
            {index % labelEvery === 0 && (
              <span>{format.date(date, { day: 'numeric', month: 'short' })}</span>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}
