import { faultsOf } from './catalogue.js';
import { drawSchedule, formatSchedule, LONG_FAULT, parseSchedule } from './schedule.js';

const faults = faultsOf();
const schedules = Array.from({ length: 20 }, (_, index) => drawSchedule(index + 1, faults));

it('gives every fault a step alone and a step in a mix within 20 seeds', () => {
  const steps = schedules.filter((each) => each[0]![0] !== LONG_FAULT).flat();
  const inStepsOf = (size: number) => steps.filter((step) => step.length === size).flat();
  expect(new Set([...inStepsOf(1), LONG_FAULT])).toEqual(new Set(faults));
  expect(new Set([...inStepsOf(2), LONG_FAULT])).toEqual(new Set(faults));
  expect(schedules.filter((each) => each[0]![0] === LONG_FAULT)).toHaveLength(5);
});

it('repeats a schedule from its seed, or from its text', () => {
  expect(drawSchedule(7, faults)).toEqual(schedules[6]);
  expect(parseSchedule(formatSchedule(schedules[6]!), faults)).toEqual(schedules[6]);
});

it('names a fault that the installation cannot have', () => {
  expect(() => parseSchedule('redis-down', faultsOf(true))).toThrow('"redis-down" is not a fault');
});
