import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundleProgram } from '#testkit';
import { Dice } from './dice.js';
import { faultsOf } from './faults/catalogue.js';
import { injectAll } from './faults/inject.js';
import { drawSchedule, formatSchedule, parseSchedule } from './faults/schedule.js';
import { query } from './installation/database.js';
import { Installation } from './installation/installation.js';
import { commandToRepeat, readOptions } from './options.js';
import { patchWith } from './plants/patch.js';
import { PLANTS, type Plant } from './plants/plants.js';
import { coverageOf, formatCoverage, formatSoak, formatTrial } from './report.js';
import { setScene, type Scene } from './scene.js';
import { WITH_MEMORY_PROBE } from './soak/gauges.js';
import { runSoak, SOAK_PER_SECOND } from './soak/soak.js';
import { runTrial, type Trial } from './trial.js';

const PER_SECOND = 180;

const options = readOptions();
const { standalone, soak, operations } = options;
const faults = faultsOf(standalone);
const plant: Plant | undefined = options.plant && PLANTS[options.plant];
const steps = options.faults ?? plant?.faults;
const chosen = steps === undefined ? undefined : parseSchedule(steps, faults);
const scratch = await mkdtemp(join(tmpdir(), 'railhead-chaos-'));

async function runSeed(scene: Scene, seed: number): Promise<Trial> {
  if (soak) {
    console.log(`Soaking for ${soak} min at ${SOAK_PER_SECOND} operations a second`);
    const trial = await runSoak(scene, seed, soak);
    console.log(formatSoak(trial));
    return trial;
  }
  const schedule = chosen ?? drawSchedule(seed, faults);
  console.log(`Seed ${seed}: ${formatSchedule(schedule)}`);
  const dice = new Dice(`faults ${seed}`);
  return runTrial(scene, seed, () => injectAll(scene, schedule, operations, dice));
}

async function keep({ history }: Scene, seed: number, trial: Trial | undefined): Promise<void> {
  const lines = [...history.windows, ...history.operations].sort(
    (one, other) => one.from - other.from,
  );
  await writeFile(
    join(scratch, 'history.jsonl'),
    lines.map((line) => `${JSON.stringify(line)}\n`),
  );
  await writeFile(join(scratch, 'breaches.json'), JSON.stringify(trial?.breaches ?? [], null, 2));
  console.log(`The history, breaches, logs and data are kept in ${scratch}`);
  console.log(`To repeat it: ${commandToRepeat(seed, options)}`);
}

/** Stops at a seed that fails, since the next would inherit its damage. */
async function runSeeds(installation: Installation): Promise<Trial[]> {
  if (plant?.sql) await query(installation, plant.sql);
  const trials: Trial[] = [];
  for (const seed of options.seeds ?? [options.seed]) {
    const scene = await setScene(installation, soak ? SOAK_PER_SECOND : PER_SECOND);
    const trial = await runSeed(scene, seed).catch(async (error: unknown) => {
      await keep(scene, seed, undefined);
      throw error;
    });
    trials.push(trial);
    console.log(formatTrial(trial));
    if (trial.breaches.length === 0) continue;
    await keep(scene, seed, trial);
    break;
  }
  return trials;
}

console.log('Starting Railhead…');
const program = await bundleProgram(plant?.patch && [patchWith(plant.patch)]);
const installation = await Installation.start(scratch, program, {
  standalone,
  nodeOptions: soak ? WITH_MEMORY_PROBE : '',
});
const trials = await runSeeds(installation).finally(() => installation.stop());
const passed = trials.every(({ breaches }) => breaches.length === 0);
if (passed) await rm(scratch, { recursive: true });

const coverage = coverageOf(trials, faults);
if (!soak) console.log(formatCoverage(coverage));
if (options.json) {
  const seeds = trials.map((trial) => ({ ...trial, breaches: trial.breaches.length }));
  console.log(JSON.stringify({ passed, seeds, coverage }));
}
process.exitCode = passed ? 0 : 1;
