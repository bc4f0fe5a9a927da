import { useMemo } from 'react';
import { useLocationProperty, navigate } from 'wouter/use-browser-location';

export type Values = Record<string, string | readonly string[] | undefined>;

/** A page's address: `base` with each name given its new values, or dropped if it has none. */
export function hrefOf(path: string, values: Values, base?: URLSearchParams): string {
  const parameters = new URLSearchParams(base);
  for (const [name, value] of Object.entries(values)) {
    parameters.delete(name);
    for (const each of [value ?? []].flat()) parameters.append(name, each);
  }
  return `${path}?${parameters.toString()}`;
}

/** Changes what the URL holds, without adding to the browser's history. */
export function setInUrl(values: Values): void {
  navigate(hrefOf(location.pathname, values, new URLSearchParams(location.search)), {
    replace: true,
  });
}

/** Choices kept in the URL survive a reload, a sign-in and being shared. */
export function useUrl(): URLSearchParams {
  const search = useLocationProperty(() => location.search);
  return useMemo(() => new URLSearchParams(search), [search]);
}

export function toggled(values: readonly string[], value: string): string[] {
  return values.includes(value) ? values.filter((each) => each !== value) : [...values, value];
}
