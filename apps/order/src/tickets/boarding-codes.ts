import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { keysSetting, Settings } from '#platform';

const CODE = /^([\dA-F-]{36})\.[\dA-F]{32}$/;

/** A code is a ticket's id and a signature, in capitals, which a QR image stores most compactly. */
@Injectable()
export class BoardingCodes {
  private readonly keys: [string, ...string[]];

  constructor(settings: Settings) {
    this.keys = settings.read({ RAILHEAD_SIGNING_KEY: keysSetting }).RAILHEAD_SIGNING_KEY;
  }

  codeOf(ticketId: string, key = this.keys[0]): string {
    const signature = createHmac('sha256', key).update(`boarding ${ticketId}`).digest('hex');
    return `${ticketId}.${signature.slice(0, 32)}`.toUpperCase();
  }

  /** Undefined unless the code was made here. */
  ticketIdIn(scanned: string): string | undefined {
    const code = scanned.toUpperCase();
    const ticketId = CODE.exec(code)?.[1]?.toLowerCase();
    if (!ticketId) return undefined;
    const isSigned = this.keys.some((key) =>
      timingSafeEqual(Buffer.from(code), Buffer.from(this.codeOf(ticketId, key))),
    );
    return isSigned ? ticketId : undefined;
  }
}
