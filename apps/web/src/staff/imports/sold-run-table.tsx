import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { SoldRunChange } from '#contracts';
import { useFormat } from '../../format/use-format.js';
import { Table } from '../parts/table.js';
import { runPath } from '../runs/run-marks.js';
import { useStaffWords } from '../staff-words.js';
import { useImportWords } from './import-words.js';

interface SoldRunTableProps {
  label: string;
  changes: SoldRunChange[];
}

export function SoldRunTable({ label, changes }: SoldRunTableProps): ReactNode {
  const words = { ...useStaffWords(), ...useImportWords() };
  const format = useFormat();
  return (
    <Table
      label={label}
      rows={changes}
      columns={[
        {
          heading: words.train,
          cell: ({ runId, trainNumber, serviceDate }) => (
            <>
              <Link href={runPath(runId)}>{trainNumber}</Link>
              <small>{format.date(serviceDate)}</small>
            </>
          ),
        },
        { heading: words.outcome, cell: ({ kind }) => words.kinds[kind] },
        {
          heading: words.reason,
          cell: ({ reason, withheldRunIds }) => (
            <>
              <span lang="en">{reason}</span>
              {withheldRunIds.length > 0 && (
                <small>
                  {words.withheld} {withheldRunIds.join(', ')}
                </small>
              )}
            </>
          ),
        },
      ]}
    />
  );
}
