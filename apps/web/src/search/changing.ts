import { useMemo } from 'react';
import { useUrl } from '../ui/url-state.js';

/** The tickets that a search is finding a new train for. */
export type Changing = Record<'order' | 'tickets', string>;

export function useChanging(): Changing | undefined {
  const url = useUrl();
  const order = url.get('order');
  const tickets = url.get('tickets');
  return useMemo(() => (order && tickets ? { order, tickets } : undefined), [order, tickets]);
}
