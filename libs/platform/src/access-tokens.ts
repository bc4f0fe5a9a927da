import { Injectable } from '@nestjs/common';
import { createSigner, createVerifier } from 'fast-jwt';
import { SECOND, type Caller } from '#contracts';
import { Clock } from './clock.js';
import { keysSetting, Settings } from './settings.js';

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
  private readonly verifiers: ((token: string) => Claims)[];

  constructor(
    settings: Settings,
    private readonly clock: Clock,
  ) {
    const keys = settings.read({ RAILHEAD_TOKEN_SECRET: keysSetting }).RAILHEAD_TOKEN_SECRET;
    this.signer = createSigner({ key: keys[0], algorithm: 'HS256', noTimestamp: true });
    // Expiry is checked below, against our clock.
    this.verifiers = keys.map((key) =>
      createVerifier({ key, algorithms: ['HS256'], ignoreExpiration: true }),
    );
  }

  sign({ accountId, sessionId, role, channel, expiresAt }: Session): string {
    const exp = Math.floor(expiresAt / SECOND);
    return this.signer({ sub: accountId, sid: sessionId, role, channel, exp });
  }

  /** Nothing for a token that is forged, malformed or expired. */
  verify(token: string): Session | undefined {
    for (const verifier of this.verifiers) {
      try {
        const { sub, sid, role, channel, exp } = verifier(token);
        const session = { accountId: sub, sessionId: sid, role, channel, expiresAt: exp * SECOND };
        return session.expiresAt > this.clock.now() ? session : undefined;
      } catch {
        // The next key may have signed it.
      }
    }
    return undefined;
  }
}
