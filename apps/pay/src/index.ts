import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#platform';

@Module({})
class PayModule {}

export const payService: ServiceDefinition = {
  name: 'pay',
  module: PayModule,
  entities: [],
  migrations: [],
};
