import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ManifestEntry } from '#contracts';
import { call } from '../../api/client.js';
import { useApi } from '../../api/queries.js';
import { defineWords } from '../../language/words.js';
import { useSeatText } from '../../tickets/seat-text.js';
import { Card } from '../../ui/page.js';
import { Pager, usePage } from '../../ui/pager.js';
import { Loaded } from '../../ui/states.js';
import { DownloadButton } from '../parts/download-button.js';
import { TextFilter, useFilter } from '../parts/filters.js';
import { TicketTable } from '../parts/ticket-table.js';
import { useStaffWords } from '../staff-words.js';
import { useRunWords } from './run-words.js';

const useWords = defineWords({
  en: {
    download: 'Download CSV',
    find: 'Name, seat or station',
    none: 'No tickets to show.',
    count: (tickets: number) => `Tickets: ${tickets}`,
  },
  zh: {
    download: '下载 CSV',
    find: '姓名、座位或车站',
    none: '没有可显示的车票。',
    count: (tickets) => `共 ${tickets} 张车票`,
  },
});

const PAGE_SIZE = 25;

function fold(text: string): string {
  return text.normalize('NFKC').trim().toLowerCase();
}

interface ManifestProps {
  runId: string;
  mayOpenOrders: boolean;
}

export function Manifest({ runId, mayOpenOrders }: ManifestProps): ReactNode {
  const words = { ...useStaffWords(), ...useRunWords(), ...useWords() };
  const [text, setText] = useFilter('find');
  const page = usePage();
  const params = { runId };
  const seatText = useSeatText();
  const matches = ({ passenger, from, to, seats }: ManifestEntry): boolean =>
    [passenger.realName, from.name, to.name, ...seats.map(seatText)].some((fact) =>
      fold(fact).includes(fold(text)),
    );
  const orderLink = ({ orderId }: ManifestEntry): ReactNode => (
    <Link href={`/orders/${orderId}`}>{words.order}</Link>
  );
  const download = (
    <DownloadButton
      label={words.download}
      fileName={`manifest-${runId}.csv`}
      read={() => call('exportManifest', { params })}
    />
  );
  return (
    <Card title={words.manifest} actions={download}>
      <Loaded query={useApi('getManifest', { params })}>
        {({ tickets }) => {
          const found = tickets.filter(matches);
          return (
            <>
              <div className="toolbar">
                <TextFilter label={words.find} text={text} onChange={setText} />
                <p className="muted" role="status">
                  {words.count(found.length)}
                </p>
              </div>
              <TicketTable
                label={words.manifest}
                tickets={found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)}
                empty={words.none}
                actions={mayOpenOrders ? orderLink : undefined}
              />
              <Pager of={{ page, pageSize: PAGE_SIZE, total: found.length }} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
