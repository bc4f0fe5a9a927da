import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Caller, Endpoint } from '#contracts';
import { AccessTokens, checkAccess } from '#platform';
import { tokenInCookie } from '../web/session-cookie.js';
import { clientAddress } from './client-address.js';
import { RateLimits } from './rate-limits.js';
import { Revocations } from './revocations.js';

const BEARER = /^bearer +(\S+)$/i;

export interface Client {
  address: string;
  caller: Caller | undefined;
}

/** Decides, from the headers alone, who is calling and whether they may. */
@Injectable()
export class Admission {
  constructor(
    private readonly limits: RateLimits,
    private readonly tokens: AccessTokens,
    private readonly revocations: Revocations,
  ) {}

  /** Throws the refusal. */
  admit(endpoint: Endpoint, request: FastifyRequest): Client {
    const address = clientAddress(request);
    this.limits.countAddress(address);
    const caller = this.identify(request);
    if (caller) this.limits.countAccount(caller.accountId);
    checkAccess(endpoint, caller);
    return { address, caller };
  }

  private identify(request: FastifyRequest): Caller | undefined {
    const token = BEARER.exec(request.headers.authorization ?? '')?.[1] ?? tokenInCookie(request);
    const session = token === undefined ? undefined : this.tokens.verify(token);
    return session && !this.revocations.has(session.sessionId) ? session : undefined;
  }
}
