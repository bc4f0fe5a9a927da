import process from 'node:process';
import { bundleProgram, QUICK_WASM } from '#testkit';

// A test's processes end before most optimising would pay, so only their hottest code gets it.
const FLAGS = `${QUICK_WASM} --interrupt-budget=3000000`;
const quickStart = {
  name: 'quick-start',
  intro: ({ isEntry }) =>
    isEntry ? `process.getBuiltinModule('node:v8').setFlagsFromString('${FLAGS}');` : '',
};

export async function shareBundle() {
  process.env.TEST_BUNDLE ??= await bundleProgram([quickStart]);
}
