import type { RefusalCode } from '../api/client.js';

export type RefusalWords = Record<RefusalCode, [whatHappened: string, whatToDo: string]>;
