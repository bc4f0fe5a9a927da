import {
  isoInZone,
  MINUTE,
  Problem,
  type Caller,
  type Traveller,
  type WaitlistApplication,
} from '#contracts';
import { Chain, firstRefusal } from '#platform';
import { clashOf } from '../booking/claims.js';
import { classesAreSold } from '../booking/demands.js';
import {
  childrenHaveAnAdult,
  nobodyIsListedTwice,
  partyIsNotTooLarge,
} from '../booking/party-rules.js';
import type { Offer } from '../stock/offer.js';
import { poolName } from '../stock/run-stock.js';
import { tripOnSaleChain } from '../stock/trip-chain.js';
import type { Draft } from '../writer/draft.js';

interface Subject {
  readonly draft: Draft;
  readonly caller: Caller;
  readonly application: WaitlistApplication;
  readonly travellers: readonly Traveller[];
}

export interface Wish {
  readonly offer: Offer;
  readonly seatClass: string;
  /** The latest that this choice can be served. */
  readonly lastChance: number;
}

type Resolved = Subject & { readonly wishes: Wish[] };

export const applicationChain = Chain.of<Subject>()
  .require(({ draft, travellers }) => partyIsNotTooLarge(draft.catalog.rules, travellers.length))
  .require(({ travellers }) =>
    nobodyIsListedTwice(travellers.map(({ fingerprint }) => fingerprint)),
  )
  .require(choicesAreFewAndDistinct)
  .resolve(choicesAreOnSale)
  .require(datesAreFew)
  .require(deadlineIsInRange)
  .require(({ wishes, travellers }) =>
    firstRefusal(wishes, ({ offer }) => childrenHaveAnAdult(offer, travellers)),
  )
  .require(choicesAreSoldOut)
  .require(noChoiceClashes);

function invalid(detail: string): Problem {
  return new Problem('invalid_waitlist_request', detail);
}

function choicesAreFewAndDistinct({
  draft,
  application: { choices },
}: Subject): Problem | undefined {
  const { maxChoices } = draft.catalog.rules.waitlist;
  if (choices.length > maxChoices) return invalid(`A request has at most ${maxChoices} choices`);
  return new Set(choices.map(poolName)).size < choices.length
    ? invalid('A run and class is listed twice')
    : undefined;
}

function choicesAreOnSale(subject: Subject): Resolved | Problem {
  const { draft, caller, application } = subject;
  const wishes: Wish[] = [];
  for (const trip of application.choices) {
    const offer = tripOnSaleChain.run({ shelf: draft, trip, channel: caller.channel });
    if (offer instanceof Problem) return offer;
    const unsold = classesAreSold({ offer, seatClasses: [trip.seatClass] });
    if (unsold) return unsold;
    const lastChance = offer.from.departsAt - draft.catalog.rules.waitlist.deadlineMinutes * MINUTE;
    if (lastChance <= draft.now)
      return invalid(`The waitlist of ${offer.stock.run.trainNumber} has closed`);
    wishes.push({ offer, seatClass: trip.seatClass, lastChance });
  }
  return { ...subject, wishes };
}

function datesAreFew({ draft, wishes }: Resolved): Problem | undefined {
  const { maxDates } = draft.catalog.rules.waitlist;
  const dates = new Set(wishes.map(({ offer }) => offer.travelDate));
  return dates.size > maxDates ? invalid(`A request covers at most ${maxDates} dates`) : undefined;
}

function deadlineIsInRange({ draft, application, wishes }: Resolved): Problem | undefined {
  if (!application.deadline) return undefined;
  const deadline = Date.parse(application.deadline);
  const latest = Math.max(...wishes.map(({ lastChance }) => lastChance));
  if (draft.now < deadline && deadline <= latest) return undefined;
  return invalid(
    `The deadline must be between now and ${isoInZone(latest, draft.catalog.settings.timeZone)}`,
  );
}

function choicesAreSoldOut({ wishes, travellers }: Resolved): Problem | undefined {
  const open = wishes.find(
    ({ offer, seatClass }) => offer.remaining(seatClass) >= travellers.length,
  );
  if (!open) return undefined;
  return new Problem(
    'seats_available',
    `${open.offer.stock.run.trainNumber} has seats in class ${open.seatClass}; book them instead`,
  );
}

function noChoiceClashes({ draft, wishes, travellers }: Resolved): Problem | undefined {
  return firstRefusal(wishes, ({ offer }) =>
    firstRefusal(travellers, (each) => clashOf(draft.facts, offer, each)),
  );
}
