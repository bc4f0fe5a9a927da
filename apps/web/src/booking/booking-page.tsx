import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { BookingRequest, Passenger } from '#contracts';
import { codeOf } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { defineWords } from '../language/words.js';
import { RefusalAlert } from '../refusals/refusal-alert.js';
import { useOperator } from '../shell/operator.js';
import { tripOf, useChosenTrains, valuesOf, type ChosenTrains } from '../trains/chosen-trains.js';
import { Button, ButtonLink } from '../ui/button.js';
import { Card, Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { hrefOf, useUrl } from '../ui/url-state.js';
import { book } from './book.js';
import { PartyPicker, useParty } from './party.js';
import { pickedSeats, preferencesOf } from './picked-seats.js';
import { PriceSummary } from './price-summary.js';
import { SeatPicker } from './seat-picker.js';
import { TrainCard } from './train-card.js';

const useWords = defineWords({
  en: {
    title: 'Book your trip',
    summary: 'Your order',
    book: 'Reserve and go to payment',
    chooseParty: 'Choose at least one passenger.',
    held: (minutes: number) => `We hold your seats for up to ${minutes} minutes while you pay.`,
    orders: 'See my orders',
    waitlist: 'Join the waitlist',
  },
  zh: {
    title: '预订车票',
    summary: '订单明细',
    book: '提交订单',
    chooseParty: '请至少选择一位乘车人。',
    held: (minutes) => `提交后座位最多保留 ${minutes} 分钟，请及时支付。`,
    orders: '查看订单',
    waitlist: '提交候补',
  },
});

function requestOf(
  [first, ...rest]: ChosenTrains,
  party: Passenger[],
  url: URLSearchParams,
): BookingRequest {
  const { length } = party;
  return {
    ...tripOf(first.train),
    passengers: party.map(({ id }) => ({ passengerId: id, seatClass: first.offer.seatClass })),
    preferences: preferencesOf(first, pickedSeats(url, 0, length), length),
    connections: rest.map((chosen, index) => ({
      ...tripOf(chosen.train),
      seatClass: chosen.offer.seatClass,
      preferences: preferencesOf(chosen, pickedSeats(url, index + 1, length), length),
    })),
  };
}

export default function BookingPage(): ReactNode {
  const party = useParty();
  return (
    <Page title={useWords().title}>
      <Loaded query={useChosenTrains()}>
        {(trains) => (
          <div className="with-aside">
            <div className="stack">
              {trains.map((chosen, part) => (
                <TrainCard key={part} chosen={chosen} part={part} />
              ))}
              <PartyPicker />
              {trains.map((chosen, part) => (
                <SeatPicker key={part} chosen={chosen} part={part} party={party.length} />
              ))}
            </div>
            <Checkout trains={trains} party={party} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Checkout({ trains, party }: { trains: ChosenTrains; party: Passenger[] }): ReactNode {
  const words = useWords();
  const url = useUrl();
  const [, navigate] = useLocation();
  const { paymentMinutes } = useOperator().rules.selling;
  const body = requestOf(trains, party, url);
  const booking = useAction(
    () => book(body),
    ({ id }) => navigate(`/orders/${id}`, { replace: true }),
  );
  const code = codeOf(booking.error);
  const waitlist = hrefOf('/book/waitlist', {
    ...valuesOf(trains),
    passenger: url.getAll('passenger'),
  });
  return (
    <Card title={words.summary}>
      <PriceSummary trains={trains} party={party} />
      <RefusalAlert error={booking.error}>
        {['unpaid_order_exists', 'trip_conflict'].includes(code) && (
          <ButtonLink href="/orders">{words.orders}</ButtonLink>
        )}
        {code === 'sold_out' && trains.length === 1 && (
          <ButtonLink href={waitlist}>{words.waitlist}</ButtonLink>
        )}
      </RefusalAlert>
      <Button
        look="primary"
        isDisabled={party.length === 0}
        isPending={booking.isPending}
        onPress={() => booking.mutate()}
      >
        {words.book}
      </Button>
      <small className="muted">
        {party.length === 0 ? words.chooseParty : words.held(paymentMinutes)}
      </small>
    </Card>
  );
}
