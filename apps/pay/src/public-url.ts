import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { encodeCall, type Endpoint } from '#contracts';
import { Settings } from '#platform';

/** The addresses at which buyers and providers reach this installation. */
@Injectable()
export class PublicUrl {
  private readonly base: string;

  constructor(settings: Settings) {
    const values = settings.read({ RAILHEAD_PUBLIC_URL: z.url({ protocol: /^https?$/ }) });
    this.base = values.RAILHEAD_PUBLIC_URL.replace(/\/$/, '');
  }

  ofEndpoint(endpoint: Endpoint, params: Record<string, string> = {}): string {
    return this.base + encodeCall(endpoint, { params }).path;
  }

  ofPage(path: string): string {
    return this.base + path;
  }
}
