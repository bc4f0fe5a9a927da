import { readFile } from 'node:fs/promises';
import { Controller, Get, Header, UseGuards } from '@nestjs/common';
import { AddressLimitGuard } from '../admission/address-limit.guard.js';
import { OPENAPI_PATH, PAGE, PAGE_POLICY, START_SCRIPT } from './page.js';

const SCRIPT_TYPE = 'text/javascript; charset=utf-8';

/** The OpenAPI document and a page to browse it. Each is made on first use, to keep start quick. */
@Controller()
@UseGuards(AddressLimitGuard)
export class ReferenceController {
  private document: Promise<Buffer> | undefined;
  private script: Promise<Buffer> | undefined;
  private styles: Promise<Buffer> | undefined;

  @Get(OPENAPI_PATH)
  @Header('content-type', 'application/json; charset=utf-8')
  openApi(): Promise<Buffer> {
    return (this.document ??= writeDocument());
  }

  @Get('docs')
  @Header('content-type', 'text/html; charset=utf-8')
  @Header('content-security-policy', PAGE_POLICY)
  page(): string {
    return PAGE;
  }

  @Get('docs/start.js')
  @Header('content-type', SCRIPT_TYPE)
  startScript(): string {
    return START_SCRIPT;
  }

  @Get('docs/swagger-ui-bundle.js')
  @Header('content-type', SCRIPT_TYPE)
  viewerScript(): Promise<Buffer> {
    return (this.script ??= readViewerFile('swagger-ui-bundle.js'));
  }

  @Get('docs/swagger-ui.css')
  @Header('content-type', 'text/css; charset=utf-8')
  viewerStyles(): Promise<Buffer> {
    return (this.styles ??= readViewerFile('swagger-ui.css'));
  }
}

async function writeDocument(): Promise<Buffer> {
  const { describeApi } = await import('./openapi.js');
  return Buffer.from(JSON.stringify(describeApi()));
}

function readViewerFile(name: string): Promise<Buffer> {
  return readFile(new URL(import.meta.resolve(`swagger-ui-dist/${name}`)));
}
