import { Controller, Get } from '@nestjs/common';

@Controller('health')
export class HealthController {
  @Get('live')
  live(): object {
    return { status: 'live' };
  }

  @Get('ready')
  ready(): object {
    return { status: 'ready' };
  }
}
