import type { UseQueryResult } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { isPassing } from '../api/queries.js';
import { useVocabulary } from '../language/vocabulary.js';
import { RefusalAlert } from '../refusals/refusal-alert.js';
import { Button } from './button.js';

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-label={useVocabulary().loading}>
      <i />
      <i />
      <i />
    </div>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** A query's answer; until there is one, a placeholder or its refusal. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  const words = useVocabulary();
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  return (
    <RefusalAlert error={query.error}>
      {isPassing(query.error) && (
        <Button onPress={() => void query.refetch()}>{words.tryAgain}</Button>
      )}
    </RefusalAlert>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text?: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, text, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {text && <p className="muted">{text}</p>}
      {children}
    </div>
  );
}
