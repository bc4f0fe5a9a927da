import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { accountApi, journeyApi, Problem, REQUEST_ID_HEADER, type Endpoint } from '#contracts';

/** Two full batches for the writer, and a fraction of a second's work. */
export const PLACES_OF_ROUTE = 512;
/** Fewer than the services queue, since their refusals cost far more than the gateway's. */
export const PLACES_OF_PASSWORDS = 160;
export const PLACES_OF_JOURNEYS = 64;
/** One address can send slow calls faster than they are answered, and must not take every place. */
export const SHARE_OF_ADDRESS = 3 / 4;

const { register, logIn, editProfile, changePassword, deleteAccount, resetPassword } = accountApi;
const HASHING = [register, logIn, editProfile, changePassword, deleteAccount, resetPassword];

const OVERLOADED = new Problem('overloaded');
const REFUSAL = JSON.stringify(OVERLOADED);
const REFUSAL_HEADERS = Object.entries({
  'content-type': 'application/problem+json',
  'content-length': String(REFUSAL.length),
  'retry-after': String(OVERLOADED.retryAfterSeconds),
}).flat();

/** The calls of one kind that a service has been sent and has not answered. */
class Lane {
  private taken = 0;
  private readonly takenByAddress = new Map<string, number>();

  constructor(private readonly places: number) {}

  get isFull(): boolean {
    return this.taken >= this.places;
  }

  enter(address: string): void {
    if (this.isFull) throw OVERLOADED;
    const ofAddress = this.takenByAddress.get(address) ?? 0;
    if (ofAddress >= this.places * SHARE_OF_ADDRESS) {
      throw new Problem('rate_limited', 'Too many requests from your address are waiting', 1);
    }
    this.taken += 1;
    this.takenByAddress.set(address, ofAddress + 1);
  }

  leave(address: string): void {
    this.taken -= 1;
    const ofAddress = (this.takenByAddress.get(address) ?? 0) - 1;
    if (ofAddress > 0) this.takenByAddress.set(address, ofAddress);
    else this.takenByAddress.delete(address);
  }
}

/**
 * Bounds the calls in flight, and so their wait and their memory. Each route has a lane of its
 * own, so that a flood of one leaves the others open; those that hash a password share one.
 */
@Injectable()
export class LoadShedder {
  private readonly lanes = new Map<Endpoint, Lane>();

  constructor() {
    const passwords = new Lane(PLACES_OF_PASSWORDS);
    for (const endpoint of HASHING) this.lanes.set(endpoint, passwords);
    this.lanes.set(journeyApi.searchJourneys, new Lane(PLACES_OF_JOURNEYS));
  }

  /**
   * Refuses a request whose lane is full, before anything is spent on it, and says whether it did.
   * One that the cache might answer goes on, since it may need no place.
   */
  shed(endpoint: Endpoint, reply: FastifyReply): boolean {
    if (endpoint.cacheMs || !this.laneOf(endpoint).isFull) return false;
    const { visit } = reply.request;
    const headers = [...REFUSAL_HEADERS, REQUEST_ID_HEADER, visit?.cause?.requestId ?? ''];
    reply.hijack().raw.writeHead(OVERLOADED.status, headers).end(REFUSAL, 'latin1');
    reply.server.recordRefusal(visit, OVERLOADED);
    return true;
  }

  /** A place is held only while the service works, so a slow client cannot keep one. */
  async inLane<Answer>(
    endpoint: Endpoint,
    address: string,
    call: () => Promise<Answer>,
  ): Promise<Answer> {
    const lane = this.laneOf(endpoint);
    lane.enter(address);
    try {
      return await call();
    } finally {
      lane.leave(address);
    }
  }

  private laneOf(endpoint: Endpoint): Lane {
    let lane = this.lanes.get(endpoint);
    if (!lane) this.lanes.set(endpoint, (lane = new Lane(PLACES_OF_ROUTE)));
    return lane;
  }
}
