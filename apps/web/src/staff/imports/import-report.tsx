import { useState, type ReactNode } from 'react';
import type { ImportReport } from '#contracts';
import { call } from '../../api/client.js';
import { useApi } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { Alert } from '../../ui/alert.js';
import { Button } from '../../ui/button.js';
import { Confirm } from '../../ui/confirm.js';
import { Card } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { Figures } from '../parts/figures.js';
import { Table } from '../parts/table.js';
import { useStaffWords } from '../staff-words.js';
import { useImportWords } from './import-words.js';
import { SoldRunTable } from './sold-run-table.js';

const SHOWN_AT_FIRST = 10;

export function Report({ id, onApplied }: { id: string; onApplied: () => void }): ReactNode {
  const words = useImportWords();
  const format = useFormat();
  const day = (date: string | null): string =>
    date ? format.date(date, { dateStyle: 'medium' }) : '–';
  // Never cached: the report on an earlier upload must not stand in for this one's.
  const query = useApi('checkImport', { params: { id } }, { gcTime: 0 });
  return (
    <Loaded query={query}>
      {(report) => (
        <Card
          title={words.report}
          actions={
            report.changed && (
              <Confirm
                look="primary"
                label={words.apply}
                question={words.question}
                act={() => call('applyImport', { params: { id } })}
                onDone={onApplied}
                isHarmless
                consequence={words.effect(report.soldRuns.length)}
              />
            )
          }
        >
          <Figures
            of={[
              [words.stations, report.stations],
              [words.trains, report.trains],
              [words.firstDate, day(report.firstDate)],
              [words.lastDate, day(report.lastDate)],
            ]}
          />
          <Findings report={report} />
        </Card>
      )}
    </Loaded>
  );
}

function Findings({ report }: { report: ImportReport }): ReactNode {
  const words = { ...useStaffWords(), ...useImportWords() };
  const { warnings, unknownStationCodes, soldRuns, unsellableTrains, skipped } = report;
  const lists = [warnings, unknownStationCodes, soldRuns, unsellableTrains, skipped];
  const reason = {
    heading: words.reason,
    cell: (row: { reason: string }) => <span lang="en">{row.reason}</span>,
  };
  return (
    <>
      {!report.changed && <Alert title={words.unchanged} />}
      {lists.every((list) => list.length === 0) && <Alert tone="success" title={words.clean} />}
      {warnings.map((warning) => (
        <Alert key={warning} tone="warning" title={warning} lang="en" />
      ))}
      {unknownStationCodes.length > 0 && (
        <Alert tone="warning" title={words.unknownCodes}>
          {unknownStationCodes.join(', ')}
        </Alert>
      )}
      <Finding title={words.willChange} rows={soldRuns}>
        {(rows) => <SoldRunTable label={words.willChange} changes={rows} />}
      </Finding>
      <Finding title={words.unsellable} rows={unsellableTrains}>
        {(rows) => (
          <Table
            label={words.unsellable}
            rows={rows}
            columns={[{ heading: words.train, cell: ({ trainNumber }) => trainNumber }, reason]}
          />
        )}
      </Finding>
      <Finding title={words.skipped} rows={skipped}>
        {(rows) => (
          <Table
            label={words.skipped}
            rows={rows}
            columns={[
              { heading: words.where, cell: ({ file, line }) => `${file}:${line}` },
              reason,
            ]}
          />
        )}
      </Finding>
    </>
  );
}

interface FindingProps<Row> {
  title: string;
  rows: Row[];
  children: (rows: Row[]) => ReactNode;
}

function Finding<Row>({ title, rows, children }: FindingProps<Row>): ReactNode {
  const words = useImportWords();
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  if (rows.length === 0) return null;
  return (
    <>
      <h3>
        {title} <span className="badge warning">{rows.length}</span>
      </h3>
      {children(rows.slice(0, limit))}
      {rows.length > limit && (
        <Button onPress={() => setLimit(rows.length)}>{words.showAll(rows.length)}</Button>
      )}
    </>
  );
}
