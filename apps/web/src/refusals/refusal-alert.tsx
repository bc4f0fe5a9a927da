import type { ReactNode } from 'react';
import { codeOf, type RefusalCode } from '../api/client.js';
import { defineWords } from '../language/words.js';
import { Alert } from '../ui/alert.js';
import { en } from './en.js';
import { zh } from './zh.js';

const useRefusalWords = defineWords({ en, zh });

/** These have many causes, and only the server's detail says which. */
const DETAILED = new Set<RefusalCode>([
  'invalid_request',
  'invalid_party',
  'invalid_timetable',
  'invalid_waitlist_request',
  'event_unhandled',
]);

/** What happened and what to do next. Nothing while there is no error. */
export function RefusalAlert({
  error,
  children,
}: {
  error: Error | null;
  children?: ReactNode;
}): ReactNode {
  const words = useRefusalWords();
  if (!error) return null;
  const code = codeOf(error);
  const [whatHappened, whatToDo] = words[code];
  return (
    <Alert tone="danger" title={whatHappened} action={children}>
      {whatToDo}
      {DETAILED.has(code) && <small lang="en">{error.message}</small>}
    </Alert>
  );
}
