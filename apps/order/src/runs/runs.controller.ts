import { Controller } from '@nestjs/common';
import {
  runCancelled,
  runRetimed,
  type Cause,
  type RunCancelled,
  type RunRetimed,
} from '#contracts';
import { OnEvents } from '#platform';
import type { Draft } from '../state/draft.js';
import { Orders } from '../store/orders.js';
import { cancelRun } from './disruptions.js';
import { retimeRun } from './retiming.js';

@Controller()
export class RunsController {
  constructor(private readonly orders: Orders) {}

  @OnEvents(runCancelled)
  cancel(events: RunCancelled[]): Promise<void> {
    return this.updateEach(events, cancelRun);
  }

  @OnEvents(runRetimed)
  retime(events: RunRetimed[]): Promise<void> {
    return this.updateEach(events, retimeRun);
  }

  /** One event at a time, so that buyers' own requests get a turn in between. */
  private async updateEach<Event extends { orderIds: string[]; cause?: Cause }>(
    events: readonly Event[],
    decide: (draft: Draft, event: Event) => void,
  ): Promise<void> {
    for (const event of events) {
      await Promise.all(
        event.orderIds.map((id) =>
          this.orders.update(id, (draft) => decide(draft, event), event.cause),
        ),
      );
    }
  }
}
