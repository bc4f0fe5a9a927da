import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class NoticeAges1798761603071 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE INDEX ON "user".notices (created_at)');
  }
}
