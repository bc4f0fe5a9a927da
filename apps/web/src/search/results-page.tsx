import { CalendarClock, TrainTrack } from 'lucide-react';
import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { addDays, type Search } from '#contracts';
import { codeOf, type Output } from '../api/client.js';
import { useApi } from '../api/queries.js';
import { useFormat } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { useOperator } from '../shell/operator.js';
import { Alert } from '../ui/alert.js';
import { Button, ButtonLink } from '../ui/button.js';
import { Title } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';
import { setInUrl, useUrl } from '../ui/url-state.js';
import { useChanging } from './changing.js';
import { DateStrip } from './date-strip.js';
import { Filters } from './filters.js';
import { JourneyList } from './journey-list.js';
import { SearchForm } from './search-form.js';
import { hasSeats } from './sift.js';
import { useToday } from './today.js';
import { TrainList } from './train-list.js';
import './results.css';

const REFRESH_MS = 30_000;

const useWords = defineWords({
  en: {
    none: 'No direct train on this day',
    noneText: 'Try another date, or another station in the same city.',
    opens: (date: string) => `Sales for this day open on ${date}`,
    opensAt: (time: string, varies: boolean) =>
      `Tickets are released at ${time}${varies ? ' at most stations' : ''}.`,
    full: 'Some trains are full',
    fullText: 'Join a waitlist, or get there with a transfer.',
    transfers: 'See transfers',
    direct: 'Back to direct trains',
    changing: 'Choose a new train and class',
    changingText: 'You’ll see the fee before anything changes.',
    keep: 'Keep my tickets',
  },
  zh: {
    none: '当日没有直达列车',
    noneText: '请试试其他日期，或同城的其他车站。',
    opens: (date) => `该日车票将于 ${date} 开售`,
    opensAt: (time, varies) => `${varies ? '多数车站的' : ''}起售时间为 ${time}。`,
    full: '部分车次已售完',
    fullText: '可以提交候补，或选择中转换乘。',
    transfers: '查看中转',
    direct: '返回直达车次',
    changing: '请选择新的车次和席别',
    changingText: '确认改签前会先显示费用。',
    keep: '保留原票',
  },
});

function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
}

export function ResultsPage(): ReactNode {
  const words = useWords();
  const url = useUrl();
  const changing = useChanging();
  const today = useToday();
  const from = url.get('from');
  const to = url.get('to');
  const date = url.get('date') ?? today;
  if (!from || !to || !isDate(date)) return <Redirect href="/" replace />;
  const search = { from, to, date };
  return (
    <>
      <Title text={`${from} → ${to}`} />
      <div className="page results-page">
        <h1>{`${from} → ${to}`}</h1>
        <SearchForm key={`${from} ${to} ${date}`} initial={search} keep={changing} />
        <DateStrip date={date} />
        {changing && (
          <Alert
            title={words.changing}
            action={
              <ButtonLink href={`/orders/${encodeURIComponent(changing.order)}`}>
                {words.keep}
              </ButtonLink>
            }
          >
            {words.changingText}
          </Alert>
        )}
        <Answer search={search} />
      </div>
    </>
  );
}

function Answer({ search }: { search: Search }): ReactNode {
  const words = useWords();
  const format = useFormat();
  const { presaleDays, releaseTime, stationReleaseTimes } = useOperator().rules.selling;
  const query = useApi('searchTrains', { query: search }, { refetchInterval: REFRESH_MS });
  if (codeOf(query.error) === 'not_on_sale') {
    const title = words.opens(format.date(addDays(search.date, 1 - presaleDays)));
    const text = words.opensAt(releaseTime, Object.keys(stationReleaseTimes).length > 0);
    return <Empty icon={CalendarClock} title={title} text={text} />;
  }
  return <Loaded query={query}>{(found) => <Results search={search} found={found} />}</Loaded>;
}

function Results({ search, found }: { search: Search; found: Output<'searchTrains'> }): ReactNode {
  const words = useWords();
  const canTransfer = !useChanging();
  const wantsTransfers = useUrl().has('transfers');
  const journeys = canTransfer && <JourneyList search={search} />;
  if (found.trains.length === 0) {
    return (
      <>
        <Empty icon={TrainTrack} title={words.none} text={words.noneText} />
        {journeys}
      </>
    );
  }
  if (wantsTransfers) {
    return (
      <>
        <p>
          <Button onPress={() => setInUrl({ transfers: undefined })}>{words.direct}</Button>
        </p>
        {journeys}
      </>
    );
  }
  const seeTransfers = canTransfer && (
    <Button onPress={() => setInUrl({ transfers: '1' })}>{words.transfers}</Button>
  );
  const isAnyFull =
    canTransfer && found.trains.some((train) => train.sale === 'open' && !hasSeats(train));
  return (
    <div className="results">
      <Filters offered={found.filters} />
      <div className="stack">
        {isAnyFull && (
          <Alert title={words.full} action={seeTransfers}>
            {words.fullText}
          </Alert>
        )}
        <TrainList trains={found.trains} />
        {!isAnyFull && seeTransfers}
      </div>
    </div>
  );
}
