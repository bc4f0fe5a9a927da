import { keepPreviousData } from '@tanstack/react-query';
import { TrainFront } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Role, RunSummary } from '#contracts';
import { useApi } from '../../api/queries.js';
import { useToday } from '../../search/today.js';
import { Page } from '../../ui/page.js';
import { usePage } from '../../ui/pager.js';
import { Empty } from '../../ui/states.js';
import { DateFilter, TextFilter, useFilter } from '../parts/filters.js';
import { PagedTable } from '../parts/paged-table.js';
import type { Column } from '../parts/table.js';
import { useStaffWords } from '../staff-words.js';
import { LoadBar, RunBadge, runPath, RunTimes } from './run-marks.js';
import { useRunWords } from './run-words.js';
import './runs.css';

export function RunsPage({ role }: { role: Role }): ReactNode {
  const words = { ...useStaffWords(), ...useRunWords() };
  const columns = useColumns(role !== 'clerk');
  const [date, setDate] = useFilter('date', useToday());
  const [trainNumber, setTrainNumber] = useFilter('train');
  const query = useApi(
    'listRuns',
    { query: { date, trainNumber, page: usePage() } },
    { placeholderData: keepPreviousData, refetchInterval: 5000 },
  );
  return (
    <Page title={words.sections.runs} lead={words.lead}>
      <div className="toolbar">
        <DateFilter label={words.date} date={date} onChange={setDate} />
        <TextFilter label={words.train} text={trainNumber} onChange={setTrainNumber} />
      </div>
      <PagedTable
        label={words.sections.runs}
        query={query}
        empty={<Empty icon={TrainFront} title={words.none} text={words.noneHint} />}
        rowsOf={({ runs }) => runs}
        keyOf={({ runId }) => runId}
        columns={columns}
      />
    </Page>
  );
}

function useColumns(mayOpen: boolean): Column<RunSummary>[] {
  const words = { ...useStaffWords(), ...useRunWords() };
  return [
    {
      heading: words.train,
      cell: ({ runId, trainNumber }) => (
        <strong>{mayOpen ? <Link href={runPath(runId)}>{trainNumber}</Link> : trainNumber}</strong>
      ),
    },
    { heading: words.trip, cell: ({ from, to }) => `${from.name} → ${to.name}` },
    { heading: words.time, cell: (run) => <RunTimes run={run} /> },
    { heading: words.status, cell: ({ status }) => <RunBadge status={status} /> },
    { heading: words.places, align: 'end', cell: ({ places }) => places },
    { heading: words.load, align: 'end', cell: ({ load }) => <LoadBar share={load} /> },
  ];
}
