import { useEffect, useRef, type ReactNode } from 'react';
import { Link } from 'wouter';
import { addDays } from '#contracts';
import { useFormat } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { useOperator } from '../shell/operator.js';
import { hrefOf, useUrl } from '../ui/url-state.js';
import { useToday } from './today.js';

const DAYS_SHOWN = 17;
const DAYS_BEFORE = 10;

const useWords = defineWords({
  en: { dates: 'Dates', today: 'Today', soon: 'Not yet' },
  zh: { dates: '日期', today: '今天', soon: '未开售' },
});

export function DateStrip({ date }: { date: string }): ReactNode {
  const words = useWords();
  const format = useFormat();
  const url = useUrl();
  const today = useToday();
  const firstUnsold = addDays(today, useOperator().rules.selling.presaleDays);
  const first = date < addDays(today, DAYS_SHOWN - 2) ? today : addDays(date, -DAYS_BEFORE);
  const current = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    current.current?.scrollIntoView({ inline: 'center', block: 'nearest' });
  }, [date]);
  const captionOf = (day: string): string => {
    if (day >= firstUnsold) return words.soon;
    return day === today ? words.today : format.date(day, { weekday: 'short' });
  };
  return (
    <nav className="date-strip" aria-label={words.dates}>
      {Array.from({ length: DAYS_SHOWN }, (_, index) => addDays(first, index)).map((day) => (
        <Link
          key={day}
          ref={day === date ? current : undefined}
          href={hrefOf('/trains', { date: day }, url)}
          aria-current={day === date ? 'date' : undefined}
          data-unsold={day >= firstUnsold}
        >
          <small>{captionOf(day)}</small> {format.date(day, { day: 'numeric', month: 'short' })}
        </Link>
      ))}
    </nav>
  );
}
