import { useEffect, type ReactNode } from 'react';
import type { Change } from '#contracts';
import { call } from '../api/client.js';
import { queryClient, useApi } from '../api/queries.js';
import { clockTime, useFormat } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { PaymentDue, UNPAID_REFRESH_MS } from '../payment/payment-due.js';
import { Confirm } from '../ui/confirm.js';

const useWords = defineWords({
  en: {
    due: (train: string) => `To pay for your change to ${train}`,
    cancel: 'Give up the change',
    consequence: 'There is no fee, and your tickets stay as they are.',
  },
  zh: {
    due: (train) => `改签至 ${train}，需补差价`,
    cancel: '放弃改签',
    consequence: '不收手续费，原车票继续有效。',
  },
});

function isUnpaid({ status }: Change): boolean {
  return status === 'unpaid';
}

export function PendingChange({ orderId }: { orderId: string }): ReactNode {
  const words = useWords();
  const format = useFormat();
  const changes = useApi(
    'listChanges',
    { params: { id: orderId } },
    {
      refetchInterval: ({ state }) =>
        state.data?.changes.some(isUnpaid) ? UNPAID_REFRESH_MS : false,
    },
  ).data?.changes;
  const completed = changes?.findLast(({ status }) => status === 'completed')?.id;
  useEffect(() => {
    if (completed) void queryClient.invalidateQueries({ queryKey: ['getOrder'] });
  }, [completed]);
  const change = changes?.find(isUnpaid);
  const ticket = change?.tickets[0];
  if (!change || !ticket) return null;
  const train = `${ticket.trainNumber} (${format.date(ticket.departsAt)} ${clockTime(ticket.departsAt)})`;
  return (
    <PaymentDue title={words.due(train)} payWith="payChange" bill={change} amount={change.toPay}>
      <Confirm
        label={words.cancel}
        consequence={words.consequence}
        act={() => call('cancelChange', { params: { id: change.id } })}
      />
    </PaymentDue>
  );
}
