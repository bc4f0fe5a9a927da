import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import sql from 'sql-template-tag';
import { SECOND, type ServiceName } from '#contracts';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { table } from '../database/fragments.js';
import { timeOfId } from '../ids.js';
import { Metrics, type Reading } from '../metrics.js';
import { SERVICE_NAME } from '../service/service-name.js';
import { DeadLetterRecord } from './dead-letter.entity.js';
import { Inbox } from './inbox.js';

/** Shows whether a service's events are moving. */
@Injectable()
export class EventGauges implements OnModuleInit {
  constructor(
    @Inject(SERVICE_NAME) private readonly service: ServiceName,
    private readonly database: Database,
    private readonly inbox: Inbox,
    private readonly clock: Clock,
    private readonly metrics: Metrics,
  ) {}

  onModuleInit(): void {
    const { metrics, service } = this;
    metrics.gauge(
      'outbox_age_seconds',
      'How long the oldest event in the outbox has been due',
      ['service'],
      async () => [[{ service }, await this.outboxAge()]],
    );
    metrics.gauge('dead_letters', 'Events set aside for an operator', ['service'], async () => [
      [{ service }, await this.database.manager.count(DeadLetterRecord)],
    ]);
    metrics.gauge(
      'consumer_lag_records',
      'Kafka records that the service has yet to handle',
      ['service', 'topic'],
      async () =>
        [...(await this.inbox.subscriber.lag())].map(([topic, records]): Reading => [
          { service, topic },
          records,
        ]),
    );
  }

  /** A parcel's id holds the time when it first fell due; `due_at` moves with each lease. */
  private async outboxAge(): Promise<number> {
    const [oldest] = await this.database.query<{ id: string }>(
      sql`SELECT id FROM ${table(this.service, 'outbox')} ORDER BY id LIMIT 1`,
    );
    return oldest ? Math.max(0, this.clock.now() - timeOfId(oldest.id)) / SECOND : 0;
  }
}
