import { fileURLToPath } from 'node:url';

/** The demo network: its feed is in `gtfs/`, beside `operator.yaml`. */
export const DEMO_FOLDER = fileURLToPath(new URL('../../../../demo', import.meta.url));
