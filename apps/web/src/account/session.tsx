import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Redirect, useSearchParams } from 'wouter';
import { useLocationProperty } from 'wouter/use-browser-location';
import type { Profile } from '#contracts';
import { call, codeOf } from '../api/client.js';
import { queryClient, SESSION_KEY } from '../api/queries.js';
import { Loaded } from '../ui/states.js';
import { hrefOf } from '../ui/url-state.js';

async function readProfile(): Promise<Profile | null> {
  try {
    return await call('getProfile', {});
  } catch (error) {
    if (codeOf(error) === 'unauthenticated') return null;
    throw error;
  }
}

/** All but these may hold what only one account can see. */
const SHARED_QUERIES = new Set<unknown>([...SESSION_KEY, 'getOperator']);

async function readSession(): Promise<Profile | null> {
  const profile = await readProfile();
  const earlier = queryClient.getQueryData<Profile | null>(SESSION_KEY);
  // Whatever an earlier account read must not show in this one.
  if (earlier !== undefined && earlier?.id !== profile?.id) {
    void queryClient.resetQueries({
      predicate: ({ queryKey }) => !SHARED_QUERIES.has(queryKey[0]),
    });
  }
  return profile;
}

/** Who is signed in: null for nobody. */
export function useSession(): UseQueryResult<Profile | null> {
  return useQuery({
    queryKey: SESSION_KEY,
    queryFn: readSession,
    staleTime: 60_000,
    // Another tab may have signed in or out.
    refetchOnWindowFocus: 'always',
  });
}

export async function signIn(login: string, password: string): Promise<void> {
  await call('logIn', { body: { login, password } });
  await queryClient.refetchQueries({ queryKey: SESSION_KEY });
}

/** Loads the app afresh, so that nothing of the account stays in memory. */
export function leaveAccount(): void {
  sessionStorage.clear();
  location.assign('/');
}

/** The sign-in page, set to come back here. */
export function useSignInHref(): string {
  const next = useLocationProperty(() => location.pathname + location.search);
  return `~/sign-in?${new URLSearchParams({ next }).toString()}`;
}

/** Where to go once signed in: always a page of this app. */
export function useNextPage(): string | undefined {
  const next = useSearchParams()[0].get('next');
  return next && /^\/(\w|$)/.test(next) ? next : undefined;
}

/** Another of the pages for signing in, still set to go on to the same place. */
export function useOnwardHref(path: string): string {
  return hrefOf(path, { next: useNextPage() });
}

export function SignedIn({ children }: { children: (profile: Profile) => ReactNode }): ReactNode {
  const signInHref = useSignInHref();
  return (
    <Loaded query={useSession()}>
      {(profile) => (profile ? children(profile) : <Redirect href={signInHref} replace />)}
    </Loaded>
  );
}
