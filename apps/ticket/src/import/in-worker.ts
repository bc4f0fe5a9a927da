import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { Problem, type FeedProgress } from '#contracts';
import type { ProgressListener } from '#feed';
import type { jobs } from './jobs.js';

type Jobs = typeof jobs;

export type JobMessage<Result> =
  { progress: FeedProgress } | { result: Result } | { refusal: string };

const oneAtATime = pLimit(1);

/** Runs a job in a thread of its own, which gives all its memory back when it ends. */
export function inWorker<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  onProgress?: ProgressListener,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  type Result = Awaited<ReturnType<Jobs[Name]>>;
  return oneAtATime(
    () =>
      new Promise<Result>((resolve, reject) => {
        new Worker(new URL('job.worker.js', import.meta.url), { workerData: { name, input } })
          .on('error', reject)
          .on('message', (message: JobMessage<Result>) => {
            if ('progress' in message) onProgress?.(message.progress);
            else if ('result' in message) resolve(message.result);
            else reject(new Problem('invalid_timetable', message.refusal));
          });
      }),
  );
}
