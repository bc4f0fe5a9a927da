import process from 'node:process';
import { bundleProgram } from '#testkit';

export async function shareBundle() {
  process.env.TEST_BUNDLE ??= await bundleProgram();
}
