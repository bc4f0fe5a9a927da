import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Money and seats can't be un-stored, so the way back from a migration is a backup. */
export abstract class ForwardMigration implements MigrationInterface {
  abstract up(runner: QueryRunner): Promise<void>;

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward; restore a backup instead'));
  }
}
