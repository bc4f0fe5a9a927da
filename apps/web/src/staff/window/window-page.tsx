import { useState, type ReactNode } from 'react';
import { useApi } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { useOperator } from '../../shell/operator.js';
import { Card, Page } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { useMoneyWords } from '../money/money-words.js';
import { Figures } from '../parts/figures.js';
import { useStaffWords } from '../staff-words.js';
import { PartyStep } from './party-step.js';
import { Sale } from './sale.js';
import { TrainStep, type ChosenTrain } from './train-step.js';
import { useWindowWords } from './window-words.js';
import './window.css';

export function WindowPage(): ReactNode {
  const words = { ...useStaffWords(), ...useWindowWords() };
  const [orderId, setOrderId] = useState<string>();
  const [finishedId, setFinishedId] = useState<string>();
  // Asked of the server, so that a reload in the middle of a sale returns to it.
  const unpaid = useApi('listOrders', { query: { status: 'unpaid' } });
  const unpaidId = unpaid.data?.orders[0]?.id;
  if (!orderId && unpaidId && unpaidId !== finishedId) setOrderId(unpaidId);
  const finish = (): void => {
    setFinishedId(orderId);
    setOrderId(undefined);
  };
  return (
    <Page title={words.sections.window} lead={words.lead}>
      <div className="with-aside">
        {orderId ? (
          <Sale key={orderId} orderId={orderId} onNext={finish} />
        ) : (
          <Loaded query={unpaid}>{() => <NewSale onHeld={setOrderId} />}</Loaded>
        )}
        <Till />
      </div>
    </Page>
  );
}

function NewSale({ onHeld }: { onHeld: (orderId: string) => void }): ReactNode {
  const [chosen, setChosen] = useState<ChosenTrain>();
  return (
    <div className="stack">
      <TrainStep chosen={chosen} onChoose={setChosen} />
      <PartyStep chosen={chosen} onHeld={onHeld} />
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
