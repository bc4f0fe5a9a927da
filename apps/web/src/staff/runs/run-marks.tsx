import type { ReactNode } from 'react';
import { daysBetween, type RunStatus, type RunSummary } from '#contracts';
import { clockTime, dateOf } from '../../format/use-format.js';
import { useRunWords } from './run-words.js';

const TONES = { open: 'success', suspended: 'warning', cancelled: 'danger' };
const NEARLY_FULL = 0.9;

export function runPath(runId: string): string {
  return `/runs/${encodeURIComponent(runId)}`;
}

/** Only what is quite full reads 100%, and only what is quite empty 0%. */
export function percent(share: number): string {
  return share > 0 && share < 0.01
    ? '<1%'
    : `${Math.min(Math.round(share * 100), share < 1 ? 99 : 100)}%`;
}

export function RunBadge({ status }: { status: RunStatus }): ReactNode {
  return <span className={`badge ${TONES[status]}`}>{useRunWords().statuses[status]}</span>;
}

export function RunTimes({ run: { departsAt, arrivesAt } }: { run: RunSummary }): ReactNode {
  const nights = daysBetween(dateOf(departsAt), dateOf(arrivesAt));
  return (
    <span>
      {clockTime(departsAt)} – {clockTime(arrivesAt)}
      {nights > 0 && <sup>+{nights}</sup>}
    </span>
  );
}

export function LoadBar({ share }: { share: number }): ReactNode {
  return (
    <span className={share >= NEARLY_FULL ? 'load-bar nearly-full' : 'load-bar'}>
      <i>
        <i style={{ scale: `${share} 1` }} />
      </i>
      <span>{percent(share)}</span>
    </span>
  );
}
