import type { ServiceName } from '#contracts';
import { migrate } from '#platform';
import { connectionOf } from '../running/connection.js';
import { DEFINITIONS } from '../running/definitions.js';

export async function migrateServices(services: readonly ServiceName[]): Promise<void> {
  for (const service of services) {
    await migrate(await DEFINITIONS[service](), connectionOf(service));
    console.log(`The ${service} service's tables are up to date`);
  }
}
