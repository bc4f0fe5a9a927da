import { Repeat } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Ticket } from '#contracts';
import { serverNow } from '../api/server-clock.js';
import { dateOf, useFormat } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { Button } from '../ui/button.js';
import { DialogButton } from '../ui/dialog.js';
import { hrefOf } from '../ui/url-state.js';
import { TicketChoices, type OrderTickets } from './ticket-choices.js';

const useWords = defineWords({
  en: {
    change: 'Change',
    title: 'Change tickets',
    text: 'Move to another train, date, class or destination. You’ll see the fee before anything changes.',
    next: 'Choose a new train',
  },
  zh: {
    change: '改签',
    title: '改签',
    text: '可更改车次、日期、席别或到站，确认前会先显示费用。',
    next: '选择新车次',
  },
});

export function ChangeDialog(props: OrderTickets): ReactNode {
  const words = useWords();
  return (
    <DialogButton
      label={
        <>
          <Repeat />
          {words.change}
        </>
      }
      title={words.title}
    >
      {() => <TicketsToChange {...props} />}
    </DialogButton>
  );
}

function TicketsToChange({ orderId, tickets }: OrderTickets): ReactNode {
  const words = useWords();
  const format = useFormat();
  const [, navigate] = useLocation();
  const [ids, setIds] = useState(
    tickets.filter(({ runId }) => runId === tickets[0]?.runId).map(({ id }) => id),
  );
  const first = tickets.find(({ id }) => ids.includes(id));
  const search = ({ from, to, departsAt }: Ticket): void => {
    const date = [dateOf(departsAt), format.dateAt(serverNow())].sort()[1];
    navigate(
      hrefOf('/trains', {
        from: from.name,
        to: to.name,
        date,
        order: orderId,
        tickets: ids.join(),
      }),
    );
  };
  return (
    <>
      <p className="muted">{words.text}</p>
      <TicketChoices
        tickets={tickets}
        chosen={ids}
        onChange={setIds}
        allows={({ runId }) => !first || runId === first.runId}
      />
      <Button look="primary" isDisabled={!first} onPress={() => first && search(first)}>
        {words.next}
      </Button>
    </>
  );
}
