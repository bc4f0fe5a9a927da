import { createElement, useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { Loading } from '../ui/states.js';

/**
 * A page whose script is fetched when it is first opened. With React's own `lazy`, the placeholder
 * would stay for 300 ms however soon the script came, and the page's calls would wait as long.
 */
export function lazyPage<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  const fetched: { page?: ComponentType<Props> } = {};
  return function LazyPage(props): ReactNode {
    const [{ page, error }, setOutcome] = useState<typeof fetched & { error?: Error }>({
      ...fetched,
    });
    useEffect(() => {
      if (page) return;
      load().then(
        (module) => setOutcome(Object.assign(fetched, { page: module.default })),
        (cause: unknown) => setOutcome({ error: new Error('A page did not load', { cause }) }),
      );
    }, [page]);
    if (error) throw error;
    return page ? createElement(page, props) : <Loading />;
  };
}
