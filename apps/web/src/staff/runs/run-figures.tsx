import type { ReactNode } from 'react';
import type { ClassOccupancy, RunSummary } from '#contracts';
import { Figures } from '../parts/figures.js';
import { countTaken, legLoads } from './occupancy.js';
import { percent } from './run-marks.js';
import { useRunWords } from './run-words.js';

interface RunFiguresProps {
  run: RunSummary;
  classes: ClassOccupancy[];
}

export function RunFigures({ run, classes }: RunFiguresProps): ReactNode {
  const words = useRunWords();
  return (
    <Figures
      of={[
        [words.load, percent(run.load)],
        [words.busiestLeg, percent(Math.max(...legLoads(classes)))],
        [words.kinds.sold, countTaken(classes, 'sold')],
        [words.kinds.held, countTaken(classes, 'held')],
        [words.kinds.blocked, countTaken(classes, 'blocked')],
        [words.places, run.places],
      ]}
    />
  );
}
