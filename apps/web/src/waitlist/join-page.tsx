import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { call } from '../api/client.js';
import { once } from '../api/idempotency.js';
import { useApi } from '../api/queries.js';
import { PartyPicker, useParty } from '../booking/party.js';
import { clockTime, dateOf, useFormat } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { tripOf, useChosenTrains, type ChosenTrain } from '../trains/chosen-trains.js';
import { TripLine } from '../trains/trip-line.js';
import { ActionForm } from '../ui/action-form.js';
import { Choice } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { setInUrl, toggled, useUrl } from '../ui/url-state.js';
import '../booking/booking.css';

const useWords = defineWords({
  en: {
    title: 'Join the waitlist',
    lead: 'Seats that come free go to those in line, in order.',
    others: 'Would any of these do as well?',
    how: 'How it works',
    steps: [
      'You prepay the price of your dearest choice. You’ll see it before you pay.',
      'When seats come free, we issue your tickets and return any difference.',
      'If none do, or you withdraw, you get everything back.',
    ],
    join: 'Go to prepayment',
  },
  zh: {
    title: '候补购票',
    lead: '有余票时，按排队顺序自动兑现。',
    others: '多选几个，机会更大',
    how: '候补规则',
    steps: [
      '按所选车次中的最高票价预付，支付前会显示金额。',
      '兑现后自动出票，多付的差价原路退回。',
      '未兑现或主动撤回，预付款全额退还。',
    ],
    join: '提交候补',
  },
});

function keyOf({ train, offer }: ChosenTrain): string {
  return `${train.runId} ${offer.seatClass}`;
}

export default function JoinPage(): ReactNode {
  const { title, lead } = useWords();
  return (
    <Page title={title} lead={lead}>
      <Loaded query={useChosenTrains()}>{([chosen]) => <Join chosen={chosen} />}</Loaded>
    </Page>
  );
}

/** The other classes and trains of the same trip and day that have a waitlist. */
function useAlternatives(chosen: ChosenTrain): ChosenTrain[] {
  const { from, to, departsAt } = chosen.train;
  const query = { from: from.code, to: to.code, date: dateOf(departsAt) };
  return (useApi('searchTrains', { query }).data?.trains ?? [])
    .flatMap((train) => train.classes.map((offer) => ({ train, offer })))
    .filter((each) => each.offer.waitlist && keyOf(each) !== keyOf(chosen));
}

function Join({ chosen }: { chosen: ChosenTrain }): ReactNode {
  const words = useWords();
  const format = useFormat();
  const [, navigate] = useLocation();
  const also = useUrl().getAll('also');
  const alternatives = useAlternatives(chosen);
  const choices = [chosen, ...alternatives.filter((each) => also.includes(keyOf(each)))];
  const body = {
    passengerIds: useParty().map(({ id }) => id),
    choices: choices.map(({ train, offer }) => ({ ...tripOf(train), seatClass: offer.seatClass })),
  };
  const priced = ({ offer }: ChosenTrain): string =>
    `${format.seatClass(offer.seatClass)} · ${format.money(offer.fare)}`;
  return (
    <div className="with-aside">
      <div className="stack">
        <Card
          title={format.date(chosen.train.departsAt, { dateStyle: 'full' })}
          actions={<b>{priced(chosen)}</b>}
        >
          <TripLine trip={chosen.train} />
        </Card>
        <PartyPicker />
        {alternatives.length > 0 && (
          <Card title={words.others}>
            <div className="party">
              {alternatives.map((each) => (
                <Choice
                  key={keyOf(each)}
                  className="boxed"
                  checked={choices.includes(each)}
                  onChange={() => setInUrl({ also: toggled(also, keyOf(each)) })}
                >
                  <span>
                    <b className="block">{`${each.train.trainNumber} · ${clockTime(each.train.departsAt)}`}</b>
                    <small className="muted">{priced(each)}</small>
                  </span>
                </Choice>
              ))}
            </div>
          </Card>
        )}
      </div>
      <Card title={words.how}>
        <ActionForm
          submit={words.join}
          isDisabled={body.passengerIds.length === 0}
          act={() =>
            once(
              body,
              (idempotencyKey) => call('joinWaitlist', { body, idempotencyKey }),
              ({ status }) => status === 'withdrawn' || status === 'lapsed',
            )
          }
          onDone={() => navigate('/waitlist', { replace: true })}
        >
          <ol className="divided">
            {words.steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
        </ActionForm>
      </Card>
    </div>
  );
}
