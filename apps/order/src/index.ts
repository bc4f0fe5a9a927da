import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#platform';

@Module({})
class OrderModule {}

export const orderService: ServiceDefinition = {
  name: 'order',
  module: OrderModule,
  entities: [],
  migrations: [],
};
