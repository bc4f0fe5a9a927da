import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Pager, type Paged } from '../../ui/pager.js';
import { Loaded } from '../../ui/states.js';

interface PagedCardProps<List> {
  query: UseQueryResult<List>;
  /** Shown in place of the card when the whole list is empty. */
  empty: ReactNode;
  children: (page: List) => ReactNode;
}

export function PagedCard<List extends Paged>({
  query,
  empty,
  children,
}: PagedCardProps<List>): ReactNode {
  return (
    <Loaded query={query}>
      {(page) =>
        page.total === 0 ? (
          empty
        ) : (
          <div className="card stack">
            {children(page)}
            <Pager of={page} />
          </div>
        )
      }
    </Loaded>
  );
}
