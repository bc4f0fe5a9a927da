import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Pager, type Paged } from './pager.js';
import { Loaded } from './states.js';

interface PagedListProps<List> {
  query: UseQueryResult<List>;
  /** Shown when the whole list is empty. */
  empty: ReactNode;
  children: (page: List) => ReactNode;
}

export function PagedList<List extends Paged>(props: PagedListProps<List>): ReactNode {
  const { query, empty, children } = props;
  return (
    <Loaded query={query}>
      {(page) => (
        <>
          {page.total === 0 ? empty : children(page)}
          <Pager of={page} />
        </>
      )}
    </Loaded>
  );
}
