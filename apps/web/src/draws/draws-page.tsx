import { Dices } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Draw } from '#contracts';
import { call } from '../api/client.js';
import { useApi } from '../api/queries.js';
import { defineWords } from '../language/words.js';
import { TripsPage } from '../orders/trips-page.js';
import { ActionForm } from '../ui/action-form.js';
import { Card } from '../ui/page.js';
import { PagedList } from '../ui/paged-list.js';
import { usePage } from '../ui/pager.js';
import { Empty } from '../ui/states.js';

const useWords = defineWords({
  en: {
    none: 'No draws at the moment',
    noneText: 'When the railway opens a number draw, you can take a number here.',
    open: 'Open',
    closed: 'Closed',
    entrants: (count: number) => `${count} entered`,
    yours: 'Your number',
    enter: 'Take a number',
  },
  zh: {
    none: '暂无抽号活动',
    noneText: '活动开始后，可在这里领取号码。',
    open: '进行中',
    closed: '已结束',
    entrants: (count) => `${count} 人已参加`,
    yours: '您的号码',
    enter: '领取号码',
  },
});

export default function DrawsPage(): ReactNode {
  const words = useWords();
  return (
    <TripsPage>
      <PagedList
        query={useApi('listDraws', { query: { page: usePage() } })}
        empty={<Empty icon={Dices} title={words.none} text={words.noneText} />}
      >
        {(list) =>
          list.draws.map((draw) => <DrawCard key={draw.id} draw={draw} number={draw.number} />)
        }
      </PagedList>
    </TripsPage>
  );
}

function DrawCard({ draw, number }: { draw: Draw; number: string | null }): ReactNode {
  const words = useWords();
  const badge = (
    <span className={`badge ${draw.closed ? '' : 'success'}`}>
      {draw.closed ? words.closed : words.open}
    </span>
  );
  return (
    <Card title={draw.name} actions={badge}>
      <div className="spread wrap">
        <p className="muted">{words.entrants(draw.entrants)}</p>
        <div aria-live="polite">
          {number !== null && (
            <p className="row">
              {words.yours} <span className="amount">{number}</span>
            </p>
          )}
          {number === null && !draw.closed && (
            <ActionForm
              submit={words.enter}
              act={() => call('enterDraw', { params: { id: draw.id } })}
            />
          )}
        </div>
      </div>
    </Card>
  );
}
