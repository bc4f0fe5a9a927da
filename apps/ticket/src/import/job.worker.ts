import { parentPort, workerData } from 'node:worker_threads';
import type { ProgressListener } from '#feed';
import type { JobMessage } from './in-worker.js';
import { asRefusal, jobs } from './jobs.js';

const { name, input } = workerData as { name: keyof typeof jobs; input: unknown };
// `inWorker` has matched the input to the job.
const job = jobs[name] as (input: unknown, onProgress: ProgressListener) => unknown;
const post = (message: JobMessage<unknown>): void => parentPort?.postMessage(message);

try {
  post({ result: await job(input, (progress) => post({ progress })) });
} catch (error) {
  post({ refusal: asRefusal(error).message });
}
