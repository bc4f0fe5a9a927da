import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { secretSetting, Settings } from '#platform';

const CODE = /^([\dA-F-]{36})\.[\dA-F]{32}$/;

/** A code is a ticket's id and a signature, in capitals, which a QR image stores most compactly. */
@Injectable()
export class BoardingCodes {
  private readonly key: string;

  constructor(settings: Settings) {
    this.key = settings.read({ RAILHEAD_SIGNING_KEY: secretSetting }).RAILHEAD_SIGNING_KEY;
  }

  codeOf(ticketId: string): string {
    const signature = createHmac('sha256', this.key).update(`boarding ${ticketId}`).digest('hex');
    return `${ticketId}.${signature.slice(0, 32)}`.toUpperCase();
  }

  /** Undefined unless the code was made here. */
  ticketIdIn(scanned: string): string | undefined {
    const code = scanned.toUpperCase();
    const ticketId = CODE.exec(code)?.[1]?.toLowerCase();
    if (!ticketId) return undefined;
    return timingSafeEqual(Buffer.from(code), Buffer.from(this.codeOf(ticketId)))
      ? ticketId
      : undefined;
  }
}
