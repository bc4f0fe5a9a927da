import { Controller, Get } from '@nestjs/common';
import { Revocations } from './admission/revocations.js';

@Controller('health')
export class HealthController {
  constructor(private readonly revocations: Revocations) {}

  @Get('live')
  live(): object {
    return { status: 'live' };
  }

  /** Once ready, always ready: one service going down must not take the others' routes with it. */
  @Get('ready')
  ready(): object {
    this.revocations.requireLoaded();
    return { status: 'ready' };
  }
}
