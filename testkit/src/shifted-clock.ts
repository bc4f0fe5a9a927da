// Preloaded into every process under test, so that one file sets the clock of them all.
import { readFileSync } from 'node:fs';

// The built module, which is the one that those processes load.
const built = new URL('../../dist/libs/platform/clock.js', import.meta.url);
const { Clock } = (await import(built.href)) as { Clock: { prototype: { now: () => number } } };
const file = String(process.env.TEST_CLOCK_FILE);

Clock.prototype.now = () => Date.now() + Number(readFileSync(file, 'utf8'));
