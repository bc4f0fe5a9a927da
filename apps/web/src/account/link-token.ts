import { useLocationProperty } from 'wouter/use-browser-location';

/** An emailed link carries its token after the #, which a browser sends to no server. */
export function useLinkToken(): string {
  return useLocationProperty(() => location.hash.slice(1));
}
