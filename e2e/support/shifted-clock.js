// Preloaded into every process under test, so that one file sets the clock of them all.
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { Clock } from '../../dist/libs/platform/clock.js';

Clock.prototype.now = () => Date.now() + Number(readFileSync(process.env.TEST_CLOCK_FILE, 'utf8'));
