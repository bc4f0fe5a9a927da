import type { ReactNode } from 'react';
import type { ClassOccupancy, RunSummary } from '#contracts';
import { call } from '../../api/client.js';
import { useFormat } from '../../format/use-format.js';
import { defineWords } from '../../language/words.js';
import { Confirm } from '../../ui/confirm.js';
import { countTaken } from './occupancy.js';

const useWords = defineWords({
  en: {
    suspended: {
      label: 'Suspend sales',
      question: (run: string) => `Suspend the sales of ${run}?`,
      effect: 'Nobody can book this run until you resume sales. Its tickets stay valid.',
    },
    open: {
      label: 'Resume sales',
      question: (run: string) => `Resume the sales of ${run}?`,
      effect: 'Its free seats go back on sale at once.',
    },
    cancel: 'Cancel the run',
    cancelQuestion: (run: string) => `Cancel ${run}?`,
    effects: (sold: number, held: number) => [
      `Every ticket is refunded in full, with no fee. Seats sold: ${sold}.`,
      `Unpaid orders close. Seats held: ${held}.`,
      'Sales stop, and the waitlist drops this run.',
      'This can’t be undone.',
    ],
  },
  zh: {
    suspended: {
      label: '暂停发售',
      question: (run) => `暂停发售 ${run}？`,
      effect: '恢复发售前，任何人都无法预订本次列车。已售车票仍然有效。',
    },
    open: {
      label: '恢复发售',
      question: (run) => `恢复发售 ${run}？`,
      effect: '空余席位将立即重新发售。',
    },
    cancel: '停运',
    cancelQuestion: (run) => `停运 ${run}？`,
    effects: (sold, held) => [
      `全部车票全额退款，不收手续费。已售席位：${sold}。`,
      `未支付的订单将关闭。待支付席位：${held}。`,
      '停止发售，候补不再包含本次列车。',
      '此操作无法撤销。',
    ],
  },
});

interface RunActionsProps {
  run: RunSummary;
  classes: ClassOccupancy[];
}

export function RunActions({ run, classes }: RunActionsProps): ReactNode {
  const words = useWords();
  const name = `${run.trainNumber} (${useFormat().date(run.serviceDate)})`;
  const params = { runId: run.runId };
  const status = run.status === 'open' ? 'suspended' : 'open';
  return (
    <div className="row wrap">
      <Confirm
        label={words[status].label}
        question={words[status].question(name)}
        act={() => call('setSales', { params, body: { status } })}
        isHarmless
        consequence={words[status].effect}
      />
      <Confirm
        label={words.cancel}
        question={words.cancelQuestion(name)}
        act={() => call('cancelRun', { params })}
        consequence={
          <ul className="bullets">
            {words
              .effects(countTaken(classes, 'sold'), countTaken(classes, 'held'))
              .map((effect) => (
                <li key={effect}>{effect}</li>
              ))}
          </ul>
        }
      />
    </div>
  );
}
