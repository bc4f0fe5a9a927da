import { Injectable } from '@nestjs/common';
import { encodeCall, type Endpoint } from '#contracts';
import { baseUrlSetting, Settings } from '#platform';

/** The addresses at which buyers and providers reach this installation. */
@Injectable()
export class PublicUrl {
  private readonly base: string;

  constructor(settings: Settings) {
    this.base = settings.read({ RAILHEAD_PUBLIC_URL: baseUrlSetting }).RAILHEAD_PUBLIC_URL;
  }

  ofEndpoint(endpoint: Endpoint, params: Record<string, string> = {}): string {
    return this.base + encodeCall(endpoint, { params }).path;
  }

  ofPage(path: string): string {
    return this.base + path;
  }
}
