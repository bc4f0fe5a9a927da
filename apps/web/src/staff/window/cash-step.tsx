import { useState, type ReactNode } from 'react';
import { toMinorUnits, type Order } from '#contracts';
import { call } from '../../api/client.js';
import { useAction } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { RefusalAlert } from '../../refusals/refusal-alert.js';
import { ActionForm } from '../../ui/action-form.js';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { Figures } from '../parts/figures.js';
import { TicketTable } from '../parts/ticket-table.js';
import { useStaffWords } from '../staff-words.js';
import { useWindowWords } from './window-words.js';

export interface Sale {
  orderId: string;
  change: number;
}

interface CashStepProps {
  order: Order;
  onSold: (sale: Sale) => void;
}

export function CashStep({ order, onSold }: CashStepProps): ReactNode {
  const words = { ...useStaffWords(), ...useWindowWords() };
  const format = useFormat();
  const { id, total, currency } = order;
  const [typed, setTyped] = useState('');
  const tendered = typed.normalize('NFKC').trim();
  const change = tendered ? toMinorUnits(tendered, currency) - total : 0;
  const cancel = useAction(() => call('cancelOrder', { params: { id } }));
  return (
    <Card
      title={words.takeCash}
      actions={
        <Button look="quiet" isPending={cancel.isPending} onPress={() => cancel.mutate()}>
          {words.release}
        </Button>
      }
    >
      <RefusalAlert error={cancel.error} />
      <TicketTable label={words.order} tickets={order.tickets} />
      <p className="muted">{words.heldUntil(format.moment(order.expiresAt))}</p>
      <ActionForm
        submit={words.received}
        isDisabled={!(change >= 0)}
        act={() => call('payOrder', { params: { id }, body: { provider: 'cash' } })}
        onDone={() => onSold({ orderId: id, change })}
      >
        <Figures
          of={[
            [words.due, format.money(total, currency)],
            [
              change < 0 ? words.short : words.change,
              Number.isFinite(change) ? format.money(Math.abs(change), currency) : '–',
            ],
          ]}
        />
        <div className="toolbar">
          <Field
            label={words.tendered}
            inputMode="decimal"
            autoComplete="off"
            autoFocus
            isRequired={false}
            value={typed}
            onChange={setTyped}
          />
        </div>
      </ActionForm>
    </Card>
  );
}
