import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { StaffAction } from '#contracts';
import { useApi } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { ButtonLink } from '../../ui/button.js';
import { DialogButton } from '../../ui/dialog.js';
import { Page } from '../../ui/page.js';
import { usePage } from '../../ui/pager.js';
import { Empty } from '../../ui/states.js';
import { useFilter } from '../parts/filters.js';
import { PagedTable } from '../parts/paged-table.js';
import type { Column } from '../parts/table.js';
import { useStaffWords } from '../staff-words.js';
import { useLogWords } from './log-words.js';

export function LogPage(): ReactNode {
  const words = { ...useStaffWords(), ...useLogWords() };
  const format = useFormat();
  const accountId = useFilter('account')[0] || undefined;
  const columns: Column<StaffAction>[] = [
    { heading: words.time, cell: ({ at }) => format.moment(at) },
    {
      heading: words.who,
      cell: (action) => (
        <>
          <Link href={`/log?account=${action.accountId}`}>{action.username}</Link>
          <small>{words.roles[action.role]}</small>
        </>
      ),
    },
    { heading: words.what, cell: ({ action }) => words.calls[action] ?? action },
    { heading: words.outcome, cell: ({ outcome }) => <Outcome outcome={outcome} /> },
    {
      heading: words.details,
      align: 'end',
      cell: ({ action, method, path, details }) => (
        <DialogButton look="quiet" label={words.view} title={words.calls[action] ?? action}>
          {() => (
            <code className="verbatim">{`${method} ${path}\n${JSON.stringify(details, null, 2)}`}</code>
          )}
        </DialogButton>
      ),
    },
  ];
  return (
    <Page
      title={words.sections.log}
      lead={words.lead}
      actions={accountId && <ButtonLink href="/log">{words.everyone}</ButtonLink>}
    >
      <PagedTable
        label={words.sections.log}
        query={useApi('listActions', { query: { page: usePage(), accountId } })}
        empty={<Empty icon={ScrollText} title={words.none} />}
        rowsOf={({ actions }) => actions}
        keyOf={({ id }) => id}
        columns={columns}
      />
    </Page>
  );
}

function Outcome({ outcome }: { outcome: string }): ReactNode {
  const words = useLogWords();
  if (outcome === 'done') return <span className="badge success">{words.done}</span>;
  if (outcome === 'started') return <span className="badge warning">{words.started}</span>;
  return (
    <>
      <span className="badge danger">{words.refused}</span>
      <small>{outcome}</small>
    </>
  );
}
