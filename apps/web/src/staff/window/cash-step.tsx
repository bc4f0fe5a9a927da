import type { ReactNode } from 'react';
import { fromMinorUnits, type Order } from '#contracts';
import { call } from '../../api/client.js';
import { queryClient, useAction } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { RefusalAlert } from '../../refusals/refusal-alert.js';
import { ActionForm } from '../../ui/action-form.js';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { Figures } from '../parts/figures.js';
import { TicketTable } from '../parts/ticket-table.js';
import { useStaffWords } from '../staff-words.js';
import { changeFrom } from './typed-cash.js';
import { useWindowWords } from './window-words.js';

interface CashStepProps {
  order: Order;
  typed: string;
  onType: (typed: string) => void;
  onCancelled: () => void;
}

export function CashStep({ order, typed, onType, onCancelled }: CashStepProps): ReactNode {
  const words = { ...useStaffWords(), ...useWindowWords() };
  const format = useFormat();
  const { id, total, currency } = order;
  const change = changeFrom(typed, order);
  const isUnclear = change === undefined;
  const cancel = useAction(() => call('cancelOrder', { params: { id } }), onCancelled);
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
        isDisabled={isUnclear || change < 0}
        act={() => call('payOrder', { params: { id }, body: { provider: 'cash' } })}
        onDone={() => queryClient.invalidateQueries({ queryKey: ['getOrder'] })}
      >
        <Figures
          of={[
            [words.due, format.money(total, currency)],
            [
              !isUnclear && change < 0 ? words.short : words.change,
              isUnclear ? '–' : format.money(Math.abs(change), currency),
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
            onChange={onType}
            isInvalid={isUnclear}
            hint={isUnclear ? words.unclear(String(fromMinorUnits(total, currency))) : undefined}
          />
        </div>
      </ActionForm>
    </Card>
  );
}
