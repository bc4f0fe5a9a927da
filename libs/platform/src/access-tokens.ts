import { Injectable } from '@nestjs/common';
import { createSigner, createVerifier } from 'fast-jwt';
import { SECOND, type Caller } from '#contracts';
import { Clock } from './clock.js';
import { secretSetting, Settings } from './settings.js';

export interface Session extends Caller {
  sessionId: string;
  expiresAt: number;
}

interface Claims extends Pick<Caller, 'role' | 'channel'> {
  sub: string;
  sid: string;
  exp: number;
}

/** The user service signs these, and the gateway verifies them. */
@Injectable()
export class AccessTokens {
  private readonly signer: (claims: Claims) => string;
  private readonly verifier: (token: string) => Claims;

  constructor(
    settings: Settings,
    private readonly clock: Clock,
  ) {
    const key = settings.read({ RAILHEAD_TOKEN_SECRET: secretSetting }).RAILHEAD_TOKEN_SECRET;
    this.signer = createSigner({ key, algorithm: 'HS256', noTimestamp: true });
    // Expiry is checked below, against our clock.
    this.verifier = createVerifier({ key, algorithms: ['HS256'], ignoreExpiration: true });
  }

  sign({ accountId, sessionId, role, channel, expiresAt }: Session): string {
    const exp = Math.floor(expiresAt / SECOND);
    return this.signer({ sub: accountId, sid: sessionId, role, channel, exp });
  }

  /** Nothing for a token that is forged, malformed or expired. */
  verify(token: string): Session | undefined {
    try {
      const { sub, sid, role, channel, exp } = this.verifier(token);
      const session = { accountId: sub, sessionId: sid, role, channel, expiresAt: exp * SECOND };
      return session.expiresAt > this.clock.now() ? session : undefined;
    } catch {
      return undefined;
    }
  }
}
