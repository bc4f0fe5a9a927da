import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#platform';

@Module({})
class UserModule {}

export const userService: ServiceDefinition = {
  name: 'user',
  module: UserModule,
  entities: [],
  migrations: [],
};
