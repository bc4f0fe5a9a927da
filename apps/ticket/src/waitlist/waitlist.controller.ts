import { Controller } from '@nestjs/common';
import { waitlistApi, type InputOf, type OutputOf, type WaitlistRequest } from '#contracts';
import { orRefuse, Route } from '#platform';
import { attemptOf } from '../booking/idempotency.js';
import { Travellers } from '../booking/travellers.js';
import { Writer } from '../writer/writer.js';
import { OpenRequest } from './open-request.js';
import { noSuchRequest, Withdraw } from './request-commands.js';
import { StoredRequests } from './stored-requests.js';

@Controller()
export class WaitlistController {
  constructor(
    private readonly writer: Writer,
    private readonly travellers: Travellers,
    private readonly requests: StoredRequests,
  ) {}

  @Route(waitlistApi.joinWaitlist)
  async open({
    caller,
    idempotencyKey,
    body,
  }: InputOf<typeof waitlistApi.joinWaitlist>): Promise<WaitlistRequest> {
    const travellers = await this.travellers.find(caller.accountId, body.passengerIds);
    const command = new OpenRequest(
      caller,
      attemptOf(caller.accountId, idempotencyKey),
      body,
      travellers,
    );
    return this.requests.present(orRefuse(await this.writer.submit(command)));
  }

  @Route(waitlistApi.listWaitlistRequests)
  async list({
    caller,
    query,
  }: InputOf<typeof waitlistApi.listWaitlistRequests>): Promise<
    OutputOf<typeof waitlistApi.listWaitlistRequests>
  > {
    const [entries, total] = await this.requests.pageOf(caller.accountId, query);
    const requests = await Promise.all(entries.map((entry) => this.requests.present(entry)));
    return { requests, ...query, total };
  }

  @Route(waitlistApi.getWaitlistRequest)
  async get({
    caller,
    params,
  }: InputOf<typeof waitlistApi.getWaitlistRequest>): Promise<WaitlistRequest> {
    const entry = (await this.requests.byIds([params.id])).get(params.id);
    if (entry?.accountId !== caller.accountId) throw noSuchRequest();
    return this.requests.present(entry);
  }

  @Route(waitlistApi.withdrawWaitlistRequest)
  async withdraw({
    caller,
    params,
  }: InputOf<typeof waitlistApi.withdrawWaitlistRequest>): Promise<WaitlistRequest> {
    return this.requests.present(
      orRefuse(await this.writer.submit(new Withdraw(params.id, caller.accountId, caller.cause))),
    );
  }
}
