import { Controller, Get, Header } from '@nestjs/common';
import sql from 'sql-template-tag';
import { Database } from '../database/database.js';
import { Metrics } from '../metrics.js';

@Controller()
export class StatusController {
  constructor(
    private readonly database: Database,
    private readonly metrics: Metrics,
  ) {}

  @Get('health/live')
  live(): object {
    return { status: 'live' };
  }

  /** Kafka and Redis are left out: the service sells without them. */
  @Get('health/ready')
  async ready(): Promise<object> {
    await this.database.query(sql`SELECT`);
    return { status: 'ready' };
  }

  @Get('metrics')
  @Header('content-type', 'text/plain; version=0.0.4')
  report(): Promise<string> {
    return this.metrics.registry.metrics();
  }
}
