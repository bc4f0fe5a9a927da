import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Pager, type Paged } from '../../ui/pager.js';
import { Loaded } from '../../ui/states.js';
import { Table, type TableProps } from './table.js';

interface PagedTableProps<List, Row> extends Omit<TableProps<Row>, 'rows' | 'empty'> {
  query: UseQueryResult<List>;
  rowsOf: (page: List) => Row[];
  /** Shown in place of the card when the whole list is empty. */
  empty: ReactNode;
}

export function PagedTable<List extends Paged, Row>(props: PagedTableProps<List, Row>): ReactNode {
  const { query, rowsOf, empty, ...table } = props;
  return (
    <Loaded query={query}>
      {(page) =>
        page.total === 0 ? (
          empty
        ) : (
          <div className="card stack">
            <Table {...table} rows={rowsOf(page)} />
            <Pager of={page} />
          </div>
        )
      }
    </Loaded>
  );
}
