import type { ReactNode } from 'react';

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ReactNode;
  /** For figures and buttons. */
  align?: 'end';
}

export interface TableProps<Row> {
  label: string;
  rows: readonly Row[];
  /** Needed where a row holds state, such as an open dialog. */
  keyOf?: (row: Row) => string;
  columns: Column<Row>[];
  empty?: string;
}

/** On a phone each row becomes a short list. */
export function Table<Row>({ label, rows, keyOf, columns, empty }: TableProps<Row>): ReactNode {
  if (rows.length === 0) return empty && <p className="muted">{empty}</p>;
  return (
    <table className="records" aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ heading, align }) => (
            <th key={heading} scope="col" className={align}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={keyOf?.(row) ?? index}>
            {columns.map(({ heading, cell, align }) => (
              <td key={heading} data-heading={heading} className={align}>
                <div>{cell(row)}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
