import { Controller, Module } from '@nestjs/common';
import { operatorApi, operatorSettingsSchema, type OperatorSettings } from '#contracts';
import { DEMO_FOLDER, parseOperatorFile } from '#feed';
import { Route, type ServiceDefinition } from '#platform';
import { readFileSync } from 'node:fs';

@Controller()
class OperatorController {
  @Route(operatorApi.getOperator)
  operator(): OperatorSettings {
    const file = process.env.RAILHEAD_OPERATOR_FILE ?? `${DEMO_FOLDER}/operator.yaml`;
    return operatorSettingsSchema.parse(parseOperatorFile(readFileSync(file)));
  }
}

@Module({ controllers: [OperatorController] })
class TicketModule {}

export const ticketService: ServiceDefinition = {
  name: 'ticket',
  module: TicketModule,
  entities: [],
  migrations: [],
};
