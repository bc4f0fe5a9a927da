import { Dice } from '../dice.js';
import { FAULTS, type FaultName } from './catalogue.js';

/** Steps that follow each other. The faults of one step start together. */
export type Schedule = FaultName[][];

/** So long that the steps after it go on meanwhile. */
export const LONG_FAULT = 'kafka-down';
const SEEDS_FOR_A_LONG_FAULT = 4;
const ALONE = 3;
const PAIRS = 2;

export function clash(one: FaultName, other: FaultName): boolean {
  return FAULTS[one].touches.some((thing) => FAULTS[other].touches.includes(thing));
}

/** Seeds take the faults in rotation, so that a few in a row have them all, alone and mixed. */
export function drawSchedule(seed: number, faults: FaultName[]): Schedule {
  const dice = new Dice(`schedule ${seed}`);
  const short = faults.filter((fault) => fault !== LONG_FAULT);
  const inRotation = (count: number): FaultName[] =>
    Array.from(
      { length: count },
      (_, index) => short[(seed * count + index) % short.length] ?? [],
    ).flat();
  const steps = dice.shuffle([
    ...inRotation(ALONE).map((fault) => [fault]),
    ...inRotation(PAIRS).map((fault) => [
      fault,
      dice.pick(short.filter((other) => !clash(fault, other))),
    ]),
  ]);
  if (!faults.includes(LONG_FAULT) || seed % SEEDS_FOR_A_LONG_FAULT !== 1) return steps;
  const mustWait = (step: FaultName[]): boolean => step.some((fault) => clash(fault, LONG_FAULT));
  return [[LONG_FAULT], ...steps.filter((step) => !mustWait(step)), ...steps.filter(mustWait)];
}

/** Reads the form `kill-ticket+redis-down,lost-replies`. */
export function parseSchedule(text: string, faults: FaultName[]): Schedule {
  return text.split(',').map((step) =>
    step.split('+').map((name) => {
      const fault = faults.find((each) => each === name.trim());
      if (!fault) throw new Error(`"${name}" is not a fault here. Use ${faults.join(', ')}`);
      return fault;
    }),
  );
}

export function formatSchedule(schedule: Schedule): string {
  return schedule.map((step) => step.join('+')).join();
}
