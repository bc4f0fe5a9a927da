import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useApi } from '../../api/queries.js';
import { clockTime } from '../../format/use-format.js';
import { RefusalAlert } from '../../refusals/refusal-alert.js';
import { useToday } from '../../search/today.js';
import { Select } from '../../ui/fields.js';
import { Page } from '../../ui/page.js';
import { DateFilter, TextFilter, useFilter } from '../parts/filters.js';
import { useStaffWords } from '../staff-words.js';
import { useBoardingWords } from './boarding-words.js';
import { Checks } from './checks.js';

export function BoardingPage(): ReactNode {
  const words = { ...useStaffWords(), ...useBoardingWords() };
  const [date, setDate] = useFilter('date', useToday());
  const [trainNumber, setTrainNumber] = useFilter('train');
  const [chosen, setChosen] = useFilter('run');
  const { data, error } = useApi(
    'listRuns',
    { query: { date, trainNumber, pageSize: 100 } },
    { placeholderData: keepPreviousData },
  );
  const runs = data?.runs ?? [];
  const run = runs.length === 1 ? runs[0] : runs.find(({ runId }) => runId === chosen);
  const options = runs.map(
    (each) =>
      [each.runId, `${each.trainNumber} ${each.from.name} ${clockTime(each.departsAt)}`] as const,
  );
  return (
    <Page title={words.sections.boarding} lead={words.lead}>
      <div className="toolbar">
        <DateFilter label={words.serviceDate} date={date} onChange={setDate} />
        <TextFilter label={words.trainStart} text={trainNumber} onChange={setTrainNumber} />
        <Select
          label={words.run}
          value={run?.runId ?? ''}
          onChange={(event) => setChosen(event.target.value)}
          options={[['', words.choose], ...options]}
        />
      </div>
      <RefusalAlert error={error} />
      {run && <Checks key={run.runId} runId={run.runId} />}
    </Page>
  );
}
