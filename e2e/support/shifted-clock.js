// Preloaded into every process under test, so that one file sets the clock of them all.
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { URL } from 'node:url';

// The built module, which is the one that those processes load.
const { Clock } = await import(new URL('../../dist/libs/platform/clock.js', import.meta.url).href);

Clock.prototype.now = () => Date.now() + Number(readFileSync(process.env.TEST_CLOCK_FILE, 'utf8'));
