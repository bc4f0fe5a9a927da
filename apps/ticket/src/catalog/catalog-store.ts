import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { z } from 'zod';
import { operatorSchema, type Operator } from '#contracts';
import { DEMO_FOLDER, parseOperatorFile, readFeed } from '#feed';
import { Background, Database, Settings, sql } from '#platform';
import type { TimetableData } from '#timetable';
import { CatalogRecord } from './catalog.entity.js';
import { Catalog } from './catalog.js';

const POLL_MS = 500;
const ONLY_ROW = { onlyRow: true };

/** Keeps the catalog in the database, and every replica's copy of it current. */
@Injectable()
export class CatalogStore implements OnModuleInit {
  current = new Catalog(0);

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly background: Background,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.applyStartingFiles();
    await this.refresh();
    this.background.every(POLL_MS, 'refresh the catalog', () => this.refresh());
  }

  /** Saving what is already stored changes nothing. */
  async save(change: { timetable?: TimetableData; operator?: Operator }): Promise<void> {
    await this.database.query(sql`
      UPDATE ticket.catalog SET
        version = version + 1,
        timetable = coalesce(given.timetable, catalog.timetable),
        operator = coalesce(given.operator, catalog.operator)
      FROM (SELECT
        ${JSON.stringify(change.timetable)}::text AS timetable,
        ${JSON.stringify(change.operator)}::text AS operator) given
      WHERE coalesce(given.timetable, catalog.timetable) IS DISTINCT FROM catalog.timetable
        OR coalesce(given.operator, catalog.operator) IS DISTINCT FROM catalog.operator`);
    await this.refresh();
  }

  private async refresh(): Promise<void> {
    const { manager } = this.database;
    if (await manager.existsBy(CatalogRecord, { version: this.current.version })) return;
    const { version, timetable, operator } = await manager.findOneByOrFail(CatalogRecord, ONLY_ROW);
    if (version <= this.current.version) return;
    this.current = new Catalog(
      version,
      timetable ? (JSON.parse(timetable) as TimetableData) : undefined,
      operator ? operatorSchema.parse(JSON.parse(operator)) : undefined,
    );
  }

  private async applyStartingFiles(): Promise<void> {
    const file = this.settings.read({
      RAILHEAD_OPERATOR_FILE: z.string().optional(),
    }).RAILHEAD_OPERATOR_FILE;
    const operator = file ? parseOperatorFile(await readFile(file)) : undefined;
    if (
      this.settings.demo &&
      (await this.database.manager.existsBy(CatalogRecord, { version: 0 }))
    ) {
      await this.save({
        timetable: (await readFeed(join(DEMO_FOLDER, 'gtfs'))).data,
        operator: operator ?? parseOperatorFile(await readFile(join(DEMO_FOLDER, 'operator.yaml'))),
      });
    } else if (operator) {
      await this.save({ operator });
    }
  }
}
