import { Controller } from '@nestjs/common';
import { importApi, Problem, type Import, type ImportReport, type InputOf } from '#contracts';
import { operatorFileText } from '#feed';
import { Route } from '#platform';
import { CatalogStore } from '../catalog/catalog-store.js';
import type { StoredFeed } from '../catalog/stored-files.js';
import { Importer } from './importer.js';
import { inWorker } from './in-worker.js';
import { asRefusal } from './jobs.js';
import { StoredImports } from './stored-imports.js';

type ById = InputOf<typeof importApi.getImport>;
type Upload = InputOf<typeof importApi.uploadFeed>;

@Controller()
export class ImportController {
  constructor(
    private readonly imports: StoredImports,
    private readonly importer: Importer,
    private readonly catalogs: CatalogStore,
  ) {}

  @Route(importApi.startImport)
  start(): Promise<Import> {
    return this.imports.start();
  }

  @Route(importApi.getImport)
  find({ params }: ById): Promise<Import> {
    return this.imports.find(params.id);
  }

  /** A feed that is refused leaves the import with none, not with an earlier one. */
  @Route(importApi.uploadFeed)
  async uploadFeed({ params: { id }, bytes }: Upload): Promise<Import> {
    await this.imports.find(id);
    let progressStored: Promise<unknown> = Promise.resolve();
    let feed: StoredFeed | undefined;
    try {
      feed = await inWorker('read', bytes, (progress) => {
        progressStored = progressStored
          .then(() => this.imports.setProgress(id, progress))
          .catch(() => undefined);
      });
    } finally {
      await progressStored;
      await this.imports.setFeed(id, feed);
    }
    return this.imports.find(id);
  }

  @Route(importApi.uploadOperatorFile)
  async uploadOperatorFile({ params, bytes }: Upload): Promise<Import> {
    try {
      return await this.imports.setOperatorFile(params.id, operatorFileText(bytes));
    } catch (error) {
      throw asRefusal(error);
    }
  }

  @Route(importApi.draftOperatorFile)
  async draft({ params }: ById): Promise<string> {
    const { feed } = await this.imports.files(params.id);
    if (!feed) throw new Problem('invalid_timetable', 'Upload a feed first');
    return inWorker('draft', feed);
  }

  @Route(importApi.checkImport)
  async check({ params }: ById): Promise<ImportReport> {
    return this.importer.check(await this.imports.files(params.id));
  }

  @Route(importApi.applyImport)
  async apply({ params }: ById): Promise<ImportReport> {
    return this.importer.apply(await this.imports.files(params.id));
  }

  @Route(importApi.getOperatorFile)
  async operatorFile(): Promise<string> {
    const text = await this.catalogs.operatorFile();
    if (text === undefined) throw new Problem('not_found', 'No operator file is in use');
    return text;
  }
}
