import { Controller } from '@nestjs/common';
import { inboxApi, type InputOf, type OutputOf } from '#contracts';
import { Route } from '../http/route.js';
import { DeadLetters } from './dead-letters.js';
import { Inbox } from './inbox.js';

// The routes are the same for every service; only a client needs to know which it is calling.
const api = inboxApi('ticket');

@Controller()
export class InboxController {
  constructor(
    private readonly inbox: Inbox,
    private readonly deadLetters: DeadLetters,
  ) {}

  @Route(api.deliverEvents)
  deliver({ params, body }: InputOf<typeof api.deliverEvents>): Promise<void> {
    return this.inbox.handle(params.topic, body, { early: true });
  }

  @Route(api.listDeadLetters)
  async list(): Promise<OutputOf<typeof api.listDeadLetters>> {
    return { deadLetters: await this.deadLetters.list() };
  }

  @Route(api.replayDeadLetter)
  replay({ params }: InputOf<typeof api.replayDeadLetter>): Promise<void> {
    return this.inbox.replay(params.id);
  }

  @Route(api.dropDeadLetter)
  async drop({ params }: InputOf<typeof api.dropDeadLetter>): Promise<void> {
    const { id } = await this.deadLetters.find(params.id);
    await this.deadLetters.remove(id);
  }
}
