import { Controller } from '@nestjs/common';
import { inboxApi, oversightApi as api, SERVICES, type InputOf, type OutputOf } from '#contracts';
import { Route, ServiceClient } from '#platform';

/** Each service keeps its own dead letters; this gathers them for the operator. */
@Controller()
export class DeadLettersController {
  constructor(private readonly services: ServiceClient) {}

  @Route(api.listAllDeadLetters)
  async list(): Promise<OutputOf<typeof api.listAllDeadLetters>> {
    const answers = await Promise.allSettled(
      SERVICES.map((service) => this.services.call(inboxApi(service).listDeadLetters, {})),
    );
    return {
      deadLetters: answers
        .flatMap((answer) => (answer.status === 'fulfilled' ? answer.value.deadLetters : []))
        .sort((one, other) => one.failedAt.localeCompare(other.failedAt)),
      unreachable: SERVICES.filter((_, index) => answers[index]?.status === 'rejected'),
    };
  }

  @Route(api.retryDeadLetter)
  async retry({ params: { service, id } }: InputOf<typeof api.retryDeadLetter>): Promise<void> {
    await this.services.call(inboxApi(service).replayDeadLetter, { params: { id } });
  }

  @Route(api.discardDeadLetter)
  async discard({ params: { service, id } }: InputOf<typeof api.discardDeadLetter>): Promise<void> {
    await this.services.call(inboxApi(service).dropDeadLetter, { params: { id } });
  }
}
