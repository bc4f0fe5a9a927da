import { parentPort, workerData } from 'node:worker_threads';
import type { JobMessage } from './in-worker.js';
import { asRefusal, jobs } from './jobs.js';

const { name, input } = workerData as { name: keyof typeof jobs; input: never };
const post = (message: JobMessage<unknown>): void => parentPort?.postMessage(message);

try {
  post({ result: await jobs[name](input, (progress) => post({ progress })) });
} catch (error) {
  post({ refusal: asRefusal(error).message });
}
