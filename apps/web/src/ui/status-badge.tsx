import type { ReactNode } from 'react';
import type { OrderStatus, TicketStatus, WaitlistStatus } from '#contracts';
import { useVocabulary } from '../language/vocabulary.js';

type Status = OrderStatus | TicketStatus | WaitlistStatus;

const TONES: Partial<Record<Status, string>> = {
  unpaid: 'warning',
  paid: 'success',
  served: 'success',
  waiting: 'info',
};

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <span className={`badge ${TONES[status] ?? ''}`}>{useVocabulary().statuses[status]}</span>;
}
