import type { Admin, Kafka } from 'kafkajs';
import { groupBy, SERVICES, TOPICS_CONSUMED, type ServiceName } from '#contracts';
import type { Position } from './bus.js';

/** How far each service's consumer group has got. */
export class KafkaProgress {
  private readonly admin: Admin;

  constructor(
    private readonly kafka: Kafka,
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

  /** Moves every service past all that Kafka holds. Refuses while any of them is running. */
  async skipToEnd(): Promise<void> {
    await this.admin.connect();
    const { groups } = await this.admin.describeGroups(SERVICES.map((name) => this.prefix + name));
    const running = groups.filter(({ members }) => members.length > 0);
    if (running.length > 0) {
      const names = running.map(({ groupId }) => groupId).join(', ');
      throw new Error(`Stop every service first. These are still reading from Kafka: ${names}`);
    }
    const existing = await this.admin.listTopics();
    await Promise.all(SERVICES.map((service) => this.skipFor(service, existing)));
  }

  close(): Promise<void> {
    return this.admin.disconnect();
  }

  /** Setting offsets joins the group, which takes a connection of its own. */
  private async skipFor(service: ServiceName, existing: string[]): Promise<void> {
    const topics = TOPICS_CONSUMED[service].map((name) => this.prefix + name);
    for (const topic of topics.filter((name) => existing.includes(name))) {
      const admin = this.kafka.admin();
      try {
        await admin.connect();
        const partitions = await admin.fetchTopicOffsets(topic);
        await admin.setOffsets({ groupId: this.prefix + service, topic, partitions });
      } finally {
        await admin.disconnect();
      }
    }
  }
}
