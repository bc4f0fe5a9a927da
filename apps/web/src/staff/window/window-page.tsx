import { useState, type ReactNode } from 'react';
import { useApi } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { useOperator } from '../../shell/operator.js';
import { Alert } from '../../ui/alert.js';
import { Button, ButtonLink } from '../../ui/button.js';
import { Card, Page } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { useMoneyWords } from '../money/money-words.js';
import { Figures } from '../parts/figures.js';
import { TicketTable } from '../parts/ticket-table.js';
import { useStaffWords } from '../staff-words.js';
import { CashStep, type Sale } from './cash-step.js';
import { PartyStep } from './party-step.js';
import { TrainStep, type ChosenTrain } from './train-step.js';
import { useWindowWords } from './window-words.js';
import './window.css';

export function WindowPage(): ReactNode {
  const words = { ...useStaffWords(), ...useWindowWords() };
  const [sale, setSale] = useState<Sale>();
  // Asked of the server, so that a reload in the middle of a sale returns to it.
  const unpaid = useApi('listOrders', { query: { status: 'unpaid' } });
  return (
    <Page title={words.sections.window} lead={words.lead}>
      <div className="with-aside">
        {sale ? (
          <Sold sale={sale} onNext={() => setSale(undefined)} />
        ) : (
          <Loaded query={unpaid}>
            {({ orders: [order] }) =>
              order ? <CashStep order={order} onSold={setSale} /> : <NewSale />
            }
          </Loaded>
        )}
        <Till />
      </div>
    </Page>
  );
}

function NewSale(): ReactNode {
  const [chosen, setChosen] = useState<ChosenTrain>();
  return (
    <div className="stack">
      <TrainStep chosen={chosen} onChoose={setChosen} />
      <PartyStep chosen={chosen} />
    </div>
  );
}

function Sold({ sale, onNext }: { sale: Sale; onNext: () => void }): ReactNode {
  const words = { ...useStaffWords(), ...useWindowWords() };
  const format = useFormat();
  return (
    <div className="card stack">
      <Alert tone="success" title={words.sold}>
        {sale.change > 0 && words.giveChange(format.money(sale.change))}
      </Alert>
      <Loaded query={useApi('getOrder', { params: { id: sale.orderId } })}>
        {({ tickets }) => <TicketTable label={words.order} tickets={tickets} />}
      </Loaded>
      <div className="row wrap">
        <Button look="primary" autoFocus onPress={onNext}>
          {words.next}
        </Button>
        <ButtonLink href={`~/orders/${sale.orderId}`}>{words.print}</ButtonLink>
      </div>
    </div>
  );
}

function Till(): ReactNode {
  const words = { ...useMoneyWords(), ...useWindowWords() };
  const format = useFormat();
  const empty = { currency: useOperator().currency, taken: 0, paidOut: 0, total: 0 };
  return (
    <Card title={words.till}>
      <Loaded query={useApi('listTills', { query: {} })}>
        {({ tills }) =>
          (tills.length > 0 ? tills : [empty]).map(({ currency, taken, paidOut, total }) => (
            <Figures
              key={currency}
              of={[
                [words.taken, format.money(taken, currency)],
                [words.paidOut, format.money(paidOut, currency)],
                [words.inTill, format.money(total, currency)],
              ]}
            />
          ))
        }
      </Loaded>
    </Card>
  );
}
