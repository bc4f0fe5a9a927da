import { Injectable } from '@nestjs/common';
import { Problem, SECOND, userApi, type OutputOf, type Traveller } from '#contracts';
import { Batcher, ServiceClient } from '#platform';

interface Enquiry {
  accountId: string;
  passengerIds: readonly string[];
}

/** The writer waits for this call, so it must not wait long. */
const TIMEOUT_MS = 3 * SECOND;
const UNAVAILABLE = new Problem(
  'unavailable',
  'Passengers cannot be checked just now; try again shortly',
);

/** Looks passengers up in the user service, in one call for a whole batch of bookings. */
@Injectable()
export class Travellers {
  private readonly batcher = new Batcher((enquiries: Enquiry[]) => this.lookUp(enquiries));
  /** After a failure, for as long again as it took. */
  private restUntil = 0;

  constructor(private readonly services: ServiceClient) {}

  /** Refuses unless every passenger belongs to the account. Never rejects. */
  find(accountId: string, passengerIds: readonly string[]): Promise<Traveller[] | Problem> {
    return this.batcher.add({ accountId, passengerIds });
  }

  private async lookUp(enquiries: Enquiry[]): Promise<(Traveller[] | Problem)[]> {
    const found = await this.fetch(enquiries.flatMap(({ passengerIds }) => passengerIds));
    if (found instanceof Problem) return enquiries.map(() => found);

    const byId = new Map(found.map((traveller) => [traveller.id, traveller]));
    return enquiries.map(({ accountId, passengerIds }) => {
      const travellers: Traveller[] = [];
      for (const id of passengerIds) {
        const traveller = byId.get(id);
        if (traveller?.accountId !== accountId) {
          return new Problem('unknown_passenger', `Passenger ${id} is not saved in your account`);
        }
        travellers.push(traveller);
      }
      return travellers;
    });
  }

  /** One call at a time never trips a breaker, so a hung user service is given a rest here. */
  private async fetch(
    passengerIds: string[],
  ): Promise<OutputOf<typeof userApi.findTravellers> | Problem> {
    const startedAt = performance.now();
    if (startedAt < this.restUntil) return UNAVAILABLE;
    try {
      return await this.services.call(
        userApi.findTravellers,
        { body: { passengerIds } },
        { timeoutMs: TIMEOUT_MS },
      );
    } catch {
      this.restUntil = 2 * performance.now() - startedAt;
      return UNAVAILABLE;
    }
  }
}
