import { Controller } from '@nestjs/common';
import { operatorApi, type OperatorSettings } from '#contracts';
import { Route } from '#platform';
import { CatalogStore } from './catalog-store.js';

@Controller()
export class CatalogController {
  constructor(private readonly catalogs: CatalogStore) {}

  @Route(operatorApi.getOperator)
  operator(): OperatorSettings {
    return this.catalogs.current.settings;
  }
}
