import { Controller, Get, Module } from '@nestjs/common';
import { createHttpApplication, Log, PlatformModule, type Running, type Settings } from '#platform';

@Controller('health')
class HealthController {
  @Get('ready')
  ready(): object {
    return { status: 'ready' };
  }
}

@Module({ controllers: [HealthController] })
class GatewayModule {}

export async function startGateway(settings: Settings): Promise<Running> {
  const log = new Log('gateway', settings.logLevel);
  const module = PlatformModule.around({ module: GatewayModule, settings, log });
  const application = await createHttpApplication(module, {});
  await application.listen(settings.port, settings.host);
  return { stop: () => application.close() };
}
