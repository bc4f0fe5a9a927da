import type { ReactNode } from 'react';
import type { Ticket } from '#contracts';
import { useVocabulary } from '../language/vocabulary.js';

export function PassengerName({ passenger }: { passenger: Ticket['passenger'] }): ReactNode {
  const { categories } = useVocabulary();
  return (
    <span>
      <b className="block">{passenger.realName}</b>
      <small className="muted">
        {categories[passenger.category]} · {passenger.document.number}
      </small>
    </span>
  );
}
