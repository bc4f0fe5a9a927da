import { keepPreviousData } from '@tanstack/react-query';
import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { addDays, groupBy, sumOf, type Days } from '#contracts';
import type { Output } from '../../api/client.js';
import { useApi } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { useToday } from '../../search/today.js';
import { Card, Page } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Figures } from '../parts/figures.js';
import { DateFilter, useFilter } from '../parts/filters.js';
import { Table } from '../parts/table.js';
import { useStaffWords } from '../staff-words.js';
import { DailyChart, datesOf } from './daily-chart.js';
import { LedgerDownload } from './ledger-download.js';
import { useMoneyWords } from './money-words.js';
import { Tills } from './tills.js';

type DayTotals = Output<'getDailyTotals'>['days'][number];

const MEASURES = ['sales', 'refunds', 'fees', 'net'] as const;
const DAYS_SHOWN = 14;

export function TakingsPage(): ReactNode {
  const words = { ...useStaffWords(), ...useMoneyWords() };
  const today = useToday();
  const [from, setFrom] = useFilter('from', addDays(today, 1 - DAYS_SHOWN));
  const [to, setTo] = useFilter('to', today);
  const range = from <= to ? { from, to } : { from: to, to: from };
  const query = useApi('getDailyTotals', { query: range }, { placeholderData: keepPreviousData });
  return (
    <Page title={words.sections.takings} lead={words.lead}>
      <div className="toolbar">
        <DateFilter label={words.firstDay} date={from} onChange={setFrom} />
        <DateFilter label={words.lastDay} date={to} onChange={setTo} />
        <LedgerDownload range={range} parts={query.data?.parts ?? 0} />
      </div>
      <Loaded query={query}>
        {({ days }) =>
          days.length === 0 ? (
            <Empty icon={ChartColumn} title={words.none} text={words.noneHint} />
          ) : (
            [...groupBy(days, ({ currency }) => currency)].map(([currency, totals]) => (
              <Takings key={currency} currency={currency} totals={totals} range={range} />
            ))
          )
        }
      </Loaded>
      <Tills date={range.to} />
    </Page>
  );
}

interface TakingsProps {
  currency: string;
  totals: DayTotals[];
  range: Days;
}

function Takings({ currency, totals, range }: TakingsProps): ReactNode {
  const words = { ...useStaffWords(), ...useMoneyWords() };
  const format = useFormat();
  const money = (amount: number): string => format.money(amount, currency);
  const byDate = new Map(totals.map((day) => [day.date, day]));
  const chart = (measure: (typeof MEASURES)[number]): ReactNode => (
    <Card title={words[measure]}>
      <DailyChart
        measure={measure}
        currency={currency}
        days={datesOf(range).map((date) => ({ date, amount: byDate.get(date)?.[measure] ?? 0 }))}
      />
    </Card>
  );
  return (
    <>
      <Figures
        of={MEASURES.map((each) => [words[each], money(sumOf(totals, (day) => day[each]))])}
      />
      {chart('sales')}
      <div className="pair">
        {chart('refunds')}
        {chart('fees')}
      </div>
      <Card title={words.byDay}>
        <Table
          label={words.byDay}
          rows={totals.toReversed()}
          columns={[
            { heading: words.date, cell: ({ date }) => format.date(date) },
            ...MEASURES.map((each) => ({
              heading: words[each],
              align: 'end' as const,
              cell: (day: DayTotals) => money(day[each]),
            })),
          ]}
        />
      </Card>
    </>
  );
}
