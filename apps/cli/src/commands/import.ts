import { setTimeout as sleep } from 'node:timers/promises';
import { importApi, MINUTE, type ImportReport } from '#contracts';
import { loadOperatorFile, packFeed, readFeed, reviewFiles } from '#feed';
import { Clock, type ServiceClient } from '#platform';
import { DataFolder } from '#stack';
import { describeReport } from '../importing/describe-report.js';
import { showProgress } from '../importing/show-progress.js';
import { caller } from '../running/command-caller.js';
import { withServices } from '../running/with-services.js';

export interface ImportOptions {
  config?: string;
  check?: boolean;
  json?: boolean;
  data?: string;
}

const PROGRESS_POLL_MS = 100;
const AS_OPERATOR = { caller, timeoutMs: 10 * MINUTE };

export async function runImport(feed: string | undefined, options: ImportOptions): Promise<void> {
  const { config, check = false, json, data } = options;
  if (feed === undefined && config === undefined) {
    throw new Error('Name a feed, an operator file with --config, or both');
  }
  // Both files are opened first, so that a mistyped command installs nothing.
  const operatorFile = config === undefined ? undefined : await loadOperatorFile(config);
  let report: ImportReport;
  if (check && !(data !== undefined && (await new DataFolder(data).installation()))) {
    report = await checkAlone(feed, operatorFile);
  } else {
    const zip = feed === undefined ? undefined : await packFeed(feed);
    report = await withServices({ data, mayInstall: true }, async (services) => {
      const params = await upload(services, zip, operatorFile);
      console.error(check ? 'Checking' : 'Applying');
      const endpoint = check ? importApi.checkImport : importApi.applyImport;
      return services.call(endpoint, { params }, AS_OPERATOR);
    });
  }
  console.log(json ? JSON.stringify(report) : describeReport(report, check));
  if (json) for (const warning of report.warnings) console.error(`Warning: ${warning}`);
}

async function checkAlone(path?: string, operatorFile?: string): Promise<ImportReport> {
  const feed =
    path === undefined ? undefined : await readFeed(path, { onProgress: showProgress() });
  const { report } = reviewFiles(feed, operatorFile, new Clock().now());
  return { ...report, soldRuns: [], changed: true };
}

async function upload(
  services: ServiceClient,
  zip?: Uint8Array,
  operatorFile?: string,
): Promise<{ id: string }> {
  const { id } = await services.call(importApi.startImport, {}, AS_OPERATOR);
  const params = { id };
  if (operatorFile !== undefined) {
    const bytes = Buffer.from(operatorFile);
    await services.call(importApi.uploadOperatorFile, { params, bytes }, AS_OPERATOR);
  }
  if (!zip) return params;

  console.error('Sending the feed');
  const show = showProgress();
  const reading = services.call(importApi.uploadFeed, { params, bytes: zip }, AS_OPERATOR);
  // Raced at once, and again after each poll, so a refusal is never left unhandled.
  while (!(await Promise.race([reading, sleep(PROGRESS_POLL_MS)]))) {
    const { progress } = await services.call(importApi.getImport, { params }, AS_OPERATOR);
    if (progress) show(progress);
  }
  return params;
}
