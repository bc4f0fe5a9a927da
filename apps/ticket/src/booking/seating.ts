import { groupBy, Problem, type Preferences, type Ticket, type Traveller } from '#contracts';
import { categoryOn, isSeniorOn } from '#fares';
import { selectSeats, ticketSeats, type SeatStretch } from '#inventory';
import { newId } from '#platform';
import { itemAt } from '#timetable';
import type { Offer } from '../stock/offer.js';
import type { Draft } from '../writer/draft.js';
import { addClaim } from './claims.js';

/** Someone who wants a ticket in a class. */
export interface Rider {
  readonly traveller: Traveller;
  readonly seatClass: string;
  /** The ticket that the new one is to replace. */
  readonly replaces?: Ticket;
}

interface Party {
  readonly offer: Offer;
  readonly riders: readonly Rider[];
  readonly preferences?: Preferences;
}

/** A ticket, with the seats that it would hold. */
export interface Allocation {
  readonly offer: Offer;
  readonly rider: Rider;
  readonly stretches: readonly SeatStretch[];
  readonly wishMet: boolean | null;
  readonly ticket: Ticket;
}

export function soldOut({ stock }: Offer, seatClass: string): Problem {
  return new Problem(
    'sold_out',
    `${stock.run.trainNumber} has too few seats left in class ${seatClass}`,
  );
}

export function classNotSold({ stock }: Offer, seatClass: string): Problem {
  return new Problem(
    'unknown_seat_class',
    `${stock.run.trainNumber} does not sell class ${seatClass} on this trip`,
  );
}

/** Chooses and prices seats for everyone or for nobody, in the riders' order. Nothing is taken. */
export function allocate({ offer, riders, preferences }: Party): Allocation[] | Problem {
  const { rules, operator } = offer.shelf.catalog;
  const { legs, travelDate } = offer;
  const allocations: Allocation[] = [];
  // A selector sees one class, and takes a seat that it lacks for another class's.
  const namesNoSuchSeat = preferences?.seats?.some(({ carriage, seat }) =>
    riders.every(
      ({ seatClass }) => offer.stock.layout(seatClass).indexOf(carriage, seat) === undefined,
    ),
  );
  if (namesNoSuchSeat && preferences?.required) {
    return new Problem('wish_unavailable', 'A required seat is not in any class of this order');
  }
  for (const [seatClass, group] of groupBy(riders, (rider) => rider.seatClass)) {
    const selection = selectSeats(offer.seats(seatClass), {
      legs,
      party: group.map(({ traveller }) => ({ senior: isSeniorOn(rules, traveller, travelDate) })),
      access: offer.access(seatClass),
      packing: operator.packing,
      preferences,
    });
    if (selection.outcome === 'sold_out') return soldOut(offer, seatClass);
    if (selection.outcome === 'wish_unavailable') return new Problem('wish_unavailable');
    for (const [index, rider] of group.entries()) {
      const stretches = itemAt(selection.seats, index);
      const ticket = ticketFor(offer, rider, stretches);
      if (!ticket) return classNotSold(offer, seatClass);
      allocations[riders.indexOf(rider)] = {
        offer,
        rider,
        stretches,
        ticket,
        wishMet: namesNoSuchSeat ? false : selection.wishMet,
      };
    }
  }
  return allocations;
}

/** Takes the seats, and claims the passenger's time. */
export function holdTicket(
  draft: Draft,
  orderId: string,
  { offer, rider, stretches, ticket }: Allocation,
): void {
  const { runId, seatClass, id: ticketId } = ticket;
  for (const { seat, legs } of stretches) {
    draft.hold({
      runId,
      seatClass,
      seat,
      from: legs.from,
      to: legs.to,
      ownerId: orderId,
      ticketId,
    });
  }
  const { start, end } = offer.travel;
  const { fingerprint } = rider.traveller;
  const originalTicketId = rider.replaces?.id ?? ticketId;
  addClaim(draft, { orderId, ticketId, originalTicketId, fingerprint, start, end });
}

function ticketFor(
  offer: Offer,
  rider: Rider,
  stretches: readonly SeatStretch[],
): Ticket | undefined {
  const { traveller, seatClass, replaces } = rider;
  const { stock, shelf } = offer;
  const category =
    replaces?.passenger.category ?? categoryOn(shelf.catalog.rules, traveller, offer.travelDate);
  const places = ticketSeats(stock.layout(seatClass), stretches);
  // A passenger who changes berth on the way pays for the dearest.
  const fare = Math.max(
    ...places.map(({ berth }) => offer.fare(seatClass, category, berth) ?? NaN),
  );
  if (Number.isNaN(fare)) return undefined;
  const { stops } = stock.run;
  const { runId, trainNumber, from, to, departsAt, arrivesAt } = offer.summary();
  return {
    id: newId(),
    status: 'unpaid',
    runId,
    trainNumber,
    from,
    to,
    departsAt,
    arrivesAt,
    passenger: {
      id: traveller.id,
      realName: traveller.realName,
      category,
      document: traveller.document,
    },
    seatClass,
    fare,
    seats: places.map(({ legs, carriage, seat, berth }) => ({
      from: itemAt(stops, legs.from).code,
      to: itemAt(stops, legs.to).code,
      carriage,
      seat,
      berth,
    })),
  };
}
