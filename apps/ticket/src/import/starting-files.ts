import { join } from 'node:path';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { z } from 'zod';
import { DEMO_FOLDER, loadOperatorFile } from '#feed';
import { Settings } from '#platform';
import { CatalogStore } from '../catalog/catalog-store.js';
import { Importer } from './importer.js';
import { jobs } from './jobs.js';

/** Imports the demo into a new installation, and the operator file that the service starts with. */
@Injectable()
export class StartingFiles implements OnModuleInit {
  constructor(
    private readonly settings: Settings,
    private readonly catalogs: CatalogStore,
    private readonly importer: Importer,
  ) {}

  async onModuleInit(): Promise<void> {
    const path = this.settings.read({
      RAILHEAD_OPERATOR_FILE: z.string().optional(),
    }).RAILHEAD_OPERATOR_FILE;
    const inUse = await this.catalogs.operatorFile();
    const needsDemo = this.settings.demo && inUse === undefined;
    const source = path ?? (needsDemo ? join(DEMO_FOLDER, 'operator.yaml') : undefined);
    const operatorFile = source ? await loadOperatorFile(source) : inUse;
    if (operatorFile === inUse) return;
    const feed = needsDemo ? await jobs.read(join(DEMO_FOLDER, 'gtfs')) : undefined;
    // Nothing is served yet, so there is nothing to stall.
    await this.importer.apply({ feed, operatorFile }, jobs.review);
  }
}
