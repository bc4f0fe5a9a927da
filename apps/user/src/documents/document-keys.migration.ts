import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class DocumentKeys1798761605100 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- By the name of the key that sealed the number.
      CREATE INDEX ON "user".passengers (left(sealed_number, 8));
    `);
  }
}
