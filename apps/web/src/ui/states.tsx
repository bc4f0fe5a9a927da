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
  /** For an answer that must not be shown once it could not be read again. */
  mustBeFresh?: boolean;
  children: (data: Data) => ReactNode;
}

/** A query's answer; until there is one, a placeholder. Only a passing failure leaves it shown. */
export function Loaded<Data>({ query, mustBeFresh, children }: LoadedProps<Data>): ReactNode {
  const words = useVocabulary();
  const isWithdrawn = query.error && (mustBeFresh === true || !isPassing(query.error));
  if (query.data !== undefined && !isWithdrawn) return children(query.data);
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
