import { Inject, Injectable } from '@nestjs/common';
import { deadLetters, Problem, type DeadLetter, type ServiceName } from '#contracts';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { newId } from '../ids.js';
import { Log } from '../log.js';
import { SERVICE_NAME } from '../service/service-name.js';
import { DeadLetterRecord } from './dead-letter.entity.js';
import { Outbox, outgoing } from './outbox.js';

const MAX_LISTED = 100;
const MAX_ANNOUNCED_LENGTH = 10_000;

/** Events that can never be handled: stored for replay, and announced on their own topic. */
@Injectable()
export class DeadLetters {
  constructor(
    @Inject(SERVICE_NAME) private readonly service: ServiceName,
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  async add(topic: string, message: string, reason: string): Promise<void> {
    const failedAt = this.clock.date();
    const record = this.database.manager.create(DeadLetterRecord, {
      id: newId(),
      topic,
      message: Buffer.from(message),
      reason,
      failedAt,
    });
    const announced = { ...this.present(record), message: message.slice(0, MAX_ANNOUNCED_LENGTH) };
    await this.database.transaction(async (transaction) => {
      await transaction.manager.insert(DeadLetterRecord, record);
      await this.outbox.add(transaction, [outgoing(deadLetters, announced)]);
    });
    // The message may not be JSON at all.
    const requestId = /"requestId":"([^"]{1,64})"/.exec(message)?.[1];
    this.log.error(`Set aside an event of ${topic} as dead letter ${record.id}`, reason, {
      requestId,
    });
  }

  async list(): Promise<DeadLetter[]> {
    const records = await this.database.manager.find(DeadLetterRecord, {
      order: { id: 'ASC' },
      take: MAX_LISTED,
    });
    return records.map((record) => this.present(record));
  }

  async find(id: string): Promise<DeadLetter> {
    const record = await this.database.manager.findOneBy(DeadLetterRecord, { id });
    if (!record) throw new Problem('not_found', 'There is no such dead letter');
    return this.present(record);
  }

  async remove(id: string): Promise<void> {
    await this.database.manager.delete(DeadLetterRecord, { id });
  }

  private present({ id, topic, message, reason, failedAt }: DeadLetterRecord): DeadLetter {
    const { service } = this;
    return {
      id,
      service,
      topic,
      message: message.toString(),
      reason,
      failedAt: failedAt.toISOString(),
    };
  }
}
