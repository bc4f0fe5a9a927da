import { Injectable } from '@nestjs/common';
import { operatorApi, SECOND, type OperatorSettings } from '#contracts';
import { Background } from '../background.js';
import { ServiceClient } from '../http/service-client.js';

/** The operator's settings, as last heard from the ticket service, which stores them. */
@Injectable()
export class CurrentOperator {
  private known: OperatorSettings | undefined;

  constructor(
    private readonly services: ServiceClient,
    background: Background,
  ) {
    background.every(SECOND, "refresh the operator's settings", async () => {
      if (this.known) await this.fetch();
    });
  }

  /** Calls the ticket service the first time only, so never use it first inside a transaction. */
  async get(): Promise<OperatorSettings> {
    return this.known ?? this.fetch();
  }

  private async fetch(): Promise<OperatorSettings> {
    this.known = await this.services.call(operatorApi.getOperator, {});
    return this.known;
  }
}
