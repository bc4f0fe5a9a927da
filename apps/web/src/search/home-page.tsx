import { Armchair, ArrowRight, CalendarDays, ListOrdered } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { addDays } from '#contracts';
import { useApi } from '../api/queries.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords, useLanguage } from '../language/words.js';
import { useOperator } from '../shell/operator.js';
import { romanised } from '../trains/station-name.js';
import { Title } from '../ui/page.js';
import { hrefOf } from '../ui/url-state.js';
import { SearchForm } from './search-form.js';
import { useToday } from './today.js';
import './home.css';

const useWords = defineWords({
  en: {
    title: 'Where to next?',
    lead: 'Find your train, choose your seat and keep the ticket on your phone.',
    popular: 'Between our busiest cities',
    ahead: (days: number) => `Book ${days} days ahead`,
    aheadText: 'A new day goes on sale every day, and each train shows when.',
    seat: 'Choose your own seat',
    seatText: (minutes: number) =>
      `Pick it on a plan of the carriage. We hold it for ${minutes} minutes while you pay.`,
    full: 'Train full?',
    fullText: 'Join the waitlist. You get the next free seat in turn, or all your money back.',
  },
  zh: {
    title: '下一站，去哪里？',
    lead: '查车次、选座位，车票就在手机里。',
    popular: '热门线路',
    ahead: (days) => `预售期 ${days} 天`,
    aheadText: '每天开售新的一天，起售时间随车显示。',
    seat: '座位自己选',
    seatText: (minutes) => `看图选座，下单后保留 ${minutes} 分钟。`,
    full: '没票也不用等',
    fullText: '提交候补，有票即按顺序兑现；未兑现则全额退款。',
  },
});

export function HomePage(): ReactNode {
  const words = useWords();
  const { selling } = useOperator().rules;
  const date = addDays(useToday(), Math.min(1, selling.presaleDays - 1));
  const promises = [
    [CalendarDays, words.ahead(selling.presaleDays), words.aheadText],
    [Armchair, words.seat, words.seatText(selling.paymentMinutes)],
    [ListOrdered, words.full, words.fullText],
  ] as const;
  return (
    <>
      <Title text={useVocabulary().findTrains} />
      <div className="hero">
        <div className="page">
          <h1>{words.title}</h1>
          <p>{words.lead}</p>
        </div>
      </div>
      <div className="page home">
        <SearchForm initial={{ from: '', to: '', date }} />
        <PopularTrips date={date} />
        <ul className="promises">
          {promises.map(([Icon, title, text]) => (
            <li key={title}>
              <Icon />
              <h2>{title}</h2>
              <p className="muted">{text}</p>
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}

function PopularTrips({ date }: { date: string }): ReactNode {
  const words = useWords();
  const isEnglish = useLanguage() === 'en';
  const [hub, ...others] = useApi('listCities', { query: { limit: 5 } }).data?.cities ?? [];
  if (!hub) return null;
  return (
    <section className="stack">
      <h2>{words.popular}</h2>
      <div className="popular">
        {others.map((city) => (
          <Link
            key={city.name}
            className="card"
            href={hrefOf('/trains', { from: hub.name, to: city.name, date })}
          >
            <b className="row wrap">
              {hub.name} <ArrowRight /> {city.name}
            </b>
            {isEnglish && romanised(hub) && (
              <small className="muted">
                {romanised(hub)} to {romanised(city)}
              </small>
            )}
          </Link>
        ))}
      </div>
    </section>
  );
}
