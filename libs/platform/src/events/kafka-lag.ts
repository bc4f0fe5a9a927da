import type { Admin } from 'kafkajs';
import { sumOf } from '#contracts';

/** Asks the brokers, since a consumer that is stuck or cut off would report an old figure. */
export async function lagOf(
  admin: Pick<Admin, 'fetchOffsets' | 'fetchTopicOffsets'>,
  groupId: string,
  topic: string,
): Promise<number> {
  const [committed] = await admin.fetchOffsets({ groupId, topics: [topic] });
  const partitions = await admin.fetchTopicOffsets(topic);
  return sumOf(partitions, ({ partition, low, high }) => {
    const offset = committed?.partitions.find((each) => each.partition === partition)?.offset;
    return Number(high) - Math.max(Number(low), Number(offset ?? low));
  });
}
