import { useServerNow } from '../api/server-clock.js';
import { useFormat } from '../format/use-format.js';

/** On the railway's calendars. */
export function useToday(): string {
  return useFormat().dateAt(useServerNow(60_000));
}
