import { useState, type ReactNode } from 'react';
import type { SeatMap } from '#contracts';
import { useApi } from '../api/queries.js';
import { useFormat } from '../format/use-format.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { useOperator } from '../shell/operator.js';
import { availabilityOf, tripOf, type ChosenTrain } from '../trains/chosen-trains.js';
import { Alert } from '../ui/alert.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { setInUrl, toggled, useUrl } from '../ui/url-state.js';
import { CarriagePlan } from './carriage-plan.js';
import { encodeSeat, pickedSeats, seatsName, type PickedSeat } from './picked-seats.js';
import './carriage.css';

const REFRESH_MS = 10_000;

const useWords = defineWords({
  en: {
    title: (train: string) => `Seats on ${train}`,
    optional: 'Pick your own, or leave it to us and we’ll keep your party together where we can.',
    clear: 'Choose for me',
    left: (count: number) => `${count} free`,
    legend: { free: 'Free', picked: 'Yours', taken: 'Taken' },
    standing: 'A standing ticket has no seat. We’ll give you a carriage.',
    seatChange: 'You’ll change seats on the way',
    seatChangeText:
      'No one seat is free for the whole trip. You stay on the train, and your ticket shows where to move.',
  },
  zh: {
    title: (train) => `${train} 选座`,
    optional: '可自己选座，不选则尽量安排相邻座位。',
    clear: '由系统分配',
    left: (count) => `余 ${count}`,
    legend: { free: '可选', picked: '已选', taken: '已售' },
    standing: '无座票不指定座位，车厢由系统分配。',
    seatChange: '途中需要换座',
    seatChangeText: '没有全程空闲的座位。您无需下车，车票上会注明在哪一站换座。',
  },
});

interface SeatPickerProps {
  chosen: ChosenTrain;
  part: number;
  party: number;
}

export function SeatPicker(props: SeatPickerProps): ReactNode {
  const words = useWords();
  const { train, offer } = props.chosen;
  const { runId, ...trip } = tripOf(train);
  const name = seatsName(props.part);
  const hasPicked = useUrl().has(name);
  const map = useApi(
    'getSeatMap',
    { params: { runId }, query: { ...trip, seatClass: offer.seatClass } },
    { refetchInterval: REFRESH_MS },
  );
  if (availabilityOf(offer, props.party || 1) === 'seat-change') {
    return (
      <Alert tone="warning" title={words.seatChange}>
        {words.seatChangeText}
      </Alert>
    );
  }
  const clear = (
    <Button look="quiet" isDisabled={!hasPicked} onPress={() => setInUrl({ [name]: undefined })}>
      {words.clear}
    </Button>
  );
  return (
    <Card title={words.title(train.trainNumber)} actions={clear}>
      <Loaded query={map}>
        {(seats) =>
          seats.kind === 'standing' ? (
            <p className="muted">{words.standing}</p>
          ) : (
            <Train key={offer.seatClass} map={seats} {...props} />
          )
        }
      </Loaded>
    </Card>
  );
}

function Train({ map, chosen, part, party }: SeatPickerProps & { map: SeatMap }): ReactNode {
  const words = useWords();
  const vocabulary = useVocabulary();
  const format = useFormat();
  const most = useOperator().rules.selling.maxPassengers;
  const picked = pickedSeats(useUrl(), part, party);
  const [number, setNumber] = useState(
    picked[0]?.carriage ?? map.carriages.find(({ free }) => free > 0)?.carriage,
  );
  const shown = map.carriages.find(({ carriage }) => carriage === number) ?? map.carriages[0];
  const pick = (seat: PickedSeat): void =>
    setInUrl({
      [seatsName(part)]: toggled(picked.map(encodeSeat), encodeSeat(seat)).slice(-(party || most)),
    });
  return (
    <>
      <p className="muted">{words.optional}</p>
      <div className="consist" role="group" aria-label={vocabulary.carriage}>
        {map.carriages.map((each) => (
          <button
            key={each.carriage}
            type="button"
            aria-pressed={each === shown}
            onClick={() => setNumber(each.carriage)}
          >
            <b>{each.carriage}</b> <small>{words.left(each.free)}</small>
          </button>
        ))}
      </div>
      {shown && (
        <CarriagePlan
          key={shown.carriage}
          kind={map.kind}
          plan={shown}
          picked={picked}
          onPick={pick}
        />
      )}
      <p className="seat-legend">
        {Object.entries(words.legend).map(([state, text]) => (
          <span key={state}>
            <i className="seat" data-state={state} /> {text}
          </span>
        ))}
        {chosen.offer.berths?.map(({ berth, fare }) => (
          <span key={berth}>
            {vocabulary.berths[berth]} <b>{format.money(fare)}</b>
          </span>
        ))}
      </p>
    </>
  );
}
