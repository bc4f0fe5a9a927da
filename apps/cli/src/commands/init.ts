import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { draftOperatorFile, readFeed } from '#feed';
import { showProgress } from '../importing/show-progress.js';

export async function init(feed: string, { output }: { output: string }): Promise<void> {
  if (existsSync(output)) throw new Error(`${output} already exists. Name another with --output`);
  const { data } = await readFeed(feed, { onProgress: showProgress() });
  await writeFile(output, draftOperatorFile(data), { flag: 'wx' });
  console.log(`Wrote ${output}. Its carriages and prices are placeholders: edit it, then run`);
  console.log(`  railhead import ${feed} --config ${output}`);
}
