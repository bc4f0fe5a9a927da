import { Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSession } from '../account/session.js';
import { call } from '../api/client.js';
import { once } from '../api/idempotency.js';
import { useApi } from '../api/queries.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { PriceLine } from '../payment/price-line.js';
import { ActionForm } from '../ui/action-form.js';
import { DialogButton } from '../ui/dialog.js';
import { Loaded } from '../ui/states.js';
import { FRESH_QUOTE } from './quotes.js';
import { TicketChoices, type OrderTickets } from './ticket-choices.js';

const useWords = defineWords({
  en: {
    refund: 'Refund',
    title: 'Refund tickets',
    paid: 'You paid',
    back: 'You get back',
    how: 'It goes back the way that you paid.',
    fromTill: 'Hand it over in cash, from your till.',
    confirm: 'Confirm the refund',
  },
  zh: {
    refund: '退票',
    title: '退票',
    paid: '已付票款',
    back: '应退金额',
    how: '退款将按原支付方式退回。',
    fromTill: '请从现金账中以现金退还。',
    confirm: '确认退票',
  },
});

export function RefundDialog(props: OrderTickets): ReactNode {
  const words = useWords();
  return (
    <DialogButton
      label={
        <>
          <Undo2 />
          {words.refund}
        </>
      }
      title={words.title}
    >
      {(close) => <Refund {...props} onDone={close} />}
    </DialogButton>
  );
}

function Refund({ orderId, tickets, onDone }: OrderTickets & { onDone: () => void }): ReactNode {
  const words = useWords();
  const vocabulary = useVocabulary();
  const isClerk = useSession().data?.role === 'clerk';
  const [ticketIds, setTicketIds] = useState(tickets.map(({ id }) => id));
  const request = { params: { id: orderId }, body: { ticketIds } };
  const isAnyChosen = ticketIds.length > 0;
  const quote = useApi('quoteRefund', request, { enabled: isAnyChosen, ...FRESH_QUOTE });
  const body = { ticketIds, maxFee: quote.data?.fee };
  return (
    <ActionForm
      look="danger"
      submit={words.confirm}
      isDisabled={!quote.isSuccess}
      act={() =>
        once(request, (idempotencyKey) =>
          call('refundTickets', { ...request, body, idempotencyKey }),
        )
      }
      onDone={onDone}
    >
      <TicketChoices tickets={tickets} chosen={ticketIds} onChange={setTicketIds} />
      {isAnyChosen && (
        <Loaded query={quote} mustBeFresh>
          {({ amount, fee, currency }) => (
            <div className="divided">
              <PriceLine label={words.paid} amount={amount + fee} currency={currency} />
              <PriceLine label={vocabulary.fee} amount={fee} currency={currency} />
              <PriceLine
                isTotal
                label={words.back}
                note={isClerk ? words.fromTill : words.how}
                amount={amount}
                currency={currency}
              />
            </div>
          )}
        </Loaded>
      )}
    </ActionForm>
  );
}
