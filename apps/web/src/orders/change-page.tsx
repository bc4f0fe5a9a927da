import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { sumOf, type ChangePrice } from '#contracts';
import { call } from '../api/client.js';
import { once } from '../api/idempotency.js';
import { useApi } from '../api/queries.js';
import { pickedSeats, preferencesOf } from '../booking/picked-seats.js';
import { SeatPicker } from '../booking/seat-picker.js';
import { TrainCard } from '../booking/train-card.js';
import { useFormat } from '../format/use-format.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { PriceLine } from '../payment/price-line.js';
import { useChanging, type Changing } from '../search/changing.js';
import { NotFoundPage } from '../shell/not-found-page.js';
import { tripOf, useChosenTrains, type ChosenTrain } from '../trains/chosen-trains.js';
import { ActionForm } from '../ui/action-form.js';
import { Card, Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { useUrl } from '../ui/url-state.js';
import { FRESH_QUOTE } from './quotes.js';

const useWords = defineWords({
  en: {
    title: 'Change your tickets',
    lead: 'Your old tickets stay valid until the change is complete.',
    summary: 'Your new tickets',
    old: 'Your old tickets',
    toPay: 'To pay',
    toReturn: 'You get back',
    confirm: 'Confirm the change',
  },
  zh: {
    title: '改签车票',
    lead: '改签完成前，原车票仍然有效。',
    summary: '新车票',
    old: '原票抵扣',
    toPay: '需补差价',
    toReturn: '应退差价',
    confirm: '确认改签',
  },
});

export default function ChangePage(): ReactNode {
  const words = useWords();
  const changing = useChanging();
  const trains = useChosenTrains();
  if (!changing) return <NotFoundPage />;
  return (
    <Page title={words.title} lead={words.lead}>
      <Loaded query={trains}>{([chosen]) => <Change chosen={chosen} changing={changing} />}</Loaded>
    </Page>
  );
}

function Change({ chosen, changing }: { chosen: ChosenTrain; changing: Changing }): ReactNode {
  const words = useWords();
  const [, navigate] = useLocation();
  const tickets = changing.tickets
    .split(',')
    .map((ticketId) => ({ ticketId, seatClass: chosen.offer.seatClass }));
  const party = tickets.length;
  const preferences = preferencesOf(chosen, pickedSeats(useUrl(), 0, party), party);
  const request = {
    params: { id: changing.order },
    body: { ...tripOf(chosen.train), tickets, preferences },
  };
  const quote = useApi('quoteChange', request, FRESH_QUOTE);
  const body = { ...request.body, maxFee: quote.data?.fee };
  return (
    <div className="with-aside">
      <div className="stack">
        <TrainCard chosen={chosen} part={0} />
        <SeatPicker chosen={chosen} part={0} party={party} />
      </div>
      <Card title={words.summary}>
        <ActionForm
          submit={words.confirm}
          isDisabled={!quote.isSuccess}
          act={() =>
            once(
              request,
              (idempotencyKey) => call('changeTickets', { ...request, body, idempotencyKey }),
              ({ status }) => status === 'cancelled' || status === 'expired',
            )
          }
          onDone={({ orderId }) => navigate(`/orders/${orderId}`, { replace: true })}
        >
          <Loaded query={quote} mustBeFresh>
            {(price) => <Quote price={price} />}
          </Loaded>
        </ActionForm>
      </Card>
    </div>
  );
}

function Quote({
  price: { tickets, fee, toPay, toReturn, currency },
}: {
  price: ChangePrice;
}): ReactNode {
  const words = useWords();
  const format = useFormat();
  const oldFares = sumOf(tickets, ({ fare }) => fare) + fee - toPay + toReturn;
  return (
    <div className="divided">
      {tickets.map(({ passenger, seatClass, fare }) => (
        <PriceLine
          key={passenger.id}
          label={passenger.realName}
          note={format.seatClass(seatClass)}
          amount={fare}
          currency={currency}
        />
      ))}
      <PriceLine label={words.old} amount={-oldFares} currency={currency} />
      <PriceLine label={useVocabulary().fee} amount={fee} currency={currency} />
      {(toPay > 0 || toReturn === 0) && (
        <PriceLine isTotal label={words.toPay} amount={toPay} currency={currency} />
      )}
      {toReturn > 0 && (
        <PriceLine isTotal label={words.toReturn} amount={toReturn} currency={currency} />
      )}
    </div>
  );
}
