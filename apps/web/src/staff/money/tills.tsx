import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call } from '../../api/client.js';
import { useApi } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { Card } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { Table } from '../parts/table.js';
import { useMoneyWords } from './money-words.js';

async function readUsernames(): Promise<Map<string, string>> {
  const usernames = new Map<string, string>();
  for (let page = 1; ; page++) {
    const { staff, pageSize } = await call('listStaff', { query: { page, pageSize: 100 } });
    for (const { id, username } of staff) usernames.set(id, username);
    if (staff.length < pageSize) return usernames;
  }
}

/** Everyone's cash on one day. */
export function Tills({ date }: { date: string }): ReactNode {
  const words = useMoneyWords();
  const format = useFormat();
  const usernames = useQuery({ queryKey: ['usernames'], queryFn: readUsernames }).data;
  return (
    <Card title={`${words.tills} · ${format.date(date)}`}>
      <Loaded query={useApi('listTills', { query: { date } })}>
        {({ tills }) => (
          <Table
            label={words.tills}
            rows={tills}
            empty={words.noTills}
            columns={[
              { heading: words.clerk, cell: ({ clerkId }) => usernames?.get(clerkId) ?? clerkId },
              {
                heading: words.taken,
                align: 'end',
                cell: ({ taken, currency }) => format.money(taken, currency),
              },
              {
                heading: words.paidOut,
                align: 'end',
                cell: ({ paidOut, currency }) => format.money(paidOut, currency),
              },
              {
                heading: words.inTill,
                align: 'end',
                cell: ({ total, currency }) => <strong>{format.money(total, currency)}</strong>,
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
