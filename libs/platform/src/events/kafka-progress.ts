import type { Admin, Kafka } from 'kafkajs';
import { groupBy } from '#contracts';
import type { Position } from './bus.js';

/** How far each service's consumer group has got. */
export class KafkaProgress {
  private readonly admin: Admin;

  constructor(
    kafka: Kafka,
    private readonly prefix: string,
  ) {
    this.admin = kafka.admin();
  }

  async reached(positions: Position[]): Promise<Set<Position>> {
    await this.admin.connect();
    const reached = new Set<Position>();
    for (const [service, ofService] of groupBy(positions, (each) => each.service)) {
      const committed = await this.admin.fetchOffsets({ groupId: this.prefix + service });
      for (const position of ofService) {
        const offset = committed
          .find(({ topic }) => topic === this.prefix + position.topic)
          ?.partitions.find(({ partition }) => partition === position.partition)?.offset;
        if (Number(offset) >= position.offset) reached.add(position);
      }
    }
    return reached;
  }

  /** Retention takes a partition's start past them; a wiped partition ends before them. */
  async lost(positions: Position[]): Promise<Set<Position>> {
    const lost = new Set<Position>();
    for (const [topic, ofTopic] of groupBy(positions, (each) => each.topic)) {
      const partitions = await this.admin.fetchTopicOffsets(this.prefix + topic);
      for (const position of ofTopic) {
        const held = partitions.find(({ partition }) => partition === position.partition);
        const isHeld = Number(held?.low) < position.offset && position.offset <= Number(held?.high);
        if (!isHeld) lost.add(position);
      }
    }
    return lost;
  }

  close(): Promise<void> {
    return this.admin.disconnect();
  }
}
