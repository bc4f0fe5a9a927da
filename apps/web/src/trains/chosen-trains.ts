import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ClassOffer, TrainOffer, TripRequest } from '#contracts';
import { call, Refusal } from '../api/client.js';
import { dateOf } from '../format/use-format.js';
import { useUrl, type Values } from '../ui/url-state.js';

export interface ChosenTrain {
  train: TrainOffer;
  offer: ClassOffer;
}

export function tripOf({ runId, from, to }: TrainOffer): TripRequest {
  return { runId, from: from.code, to: to.code };
}

/** How a URL names trains and their classes, in the order that they are ridden. */
export function valuesOf(chosen: readonly ChosenTrain[]): Values {
  return {
    run: chosen.map(({ train }) => train.runId),
    from: chosen.map(({ train }) => train.from.code),
    to: chosen.map(({ train }) => train.to.code),
    date: chosen.map(({ train }) => dateOf(train.departsAt)),
    class: chosen.map(({ offer }) => offer.seatClass),
  };
}

async function findTrain([runId, from = '', to = '', date = '']: string[]): Promise<TrainOffer> {
  const { trains } = await call('searchTrains', { query: { from, to, date } });
  const train = trains.find((each) => each.runId === runId);
  if (!train) throw new Refusal('sales_closed');
  return train;
}

function withClass(train: TrainOffer, seatClass?: string): ChosenTrain {
  const offer = train.classes.find((each) => each.seatClass === seatClass);
  if (!offer) throw new Refusal('unknown_seat_class');
  return { train, offer };
}

export type ChosenTrains = [first: ChosenTrain, ...connections: ChosenTrain[]];

/** The trains that the URL names, with their fares and seats as they are now. */
export function useChosenTrains(): UseQueryResult<ChosenTrains> {
  const url = useUrl();
  const classes = url.getAll('class');
  const trips = url
    .getAll('run')
    .map((_, index) => ['run', 'from', 'to', 'date'].map((name) => url.getAll(name)[index] ?? ''));
  return useQuery({
    queryKey: ['chosen trains', trips],
    queryFn: () => Promise.all(trips.map(findTrain)),
    select: (trains): ChosenTrains => {
      const [first, ...connections] = trains.map((train, index) =>
        withClass(train, classes[index]),
      );
      if (!first) throw new Refusal('not_found');
      return [first, ...connections];
    },
  });
}

export type Availability = 'seats' | 'seat-change' | 'waitlist' | 'none';

export function availabilityOf(offer: ClassOffer, party = 1): Availability {
  if (offer.remaining >= party) return 'seats';
  if (offer.remainingWithSeatChange >= party) return 'seat-change';
  return offer.waitlist ? 'waitlist' : 'none';
}
