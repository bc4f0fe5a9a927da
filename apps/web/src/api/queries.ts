import {
  MutationCache,
  QueryCache,
  QueryClient,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import type { UseMutationResult, UseQueryOptions, UseQueryResult } from '@tanstack/react-query';
import { call, codeOf, type CallName, type Input, type Output } from './client.js';

export const SESSION_KEY = ['session'];

const PASSING = new Set(['offline', 'unavailable', 'overloaded', 'rate_limited', 'internal_error']);

/** Whether asking again might get another answer. */
export function isPassing(error: Error): boolean {
  return PASSING.has(codeOf(error));
}

function noticeEndedSession(error: Error): void {
  if (codeOf(error) === 'unauthenticated') queryClient.setQueryData(SESSION_KEY, null);
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeEndedSession }),
  mutationCache: new MutationCache({ onError: noticeEndedSession }),
  defaultOptions: {
    // Offline, a call fails and says so. It must not wait, and buy something an hour later.
    queries: {
      networkMode: 'always',
      refetchOnReconnect: true,
      retry: (failures, error) => failures < 2 && isPassing(error),
    },
    mutations: { networkMode: 'always' },
  },
});

/** Reads from an endpoint, and reads again after any action. */
export function useApi<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  options?: Omit<UseQueryOptions<Output<Name>>, 'queryKey' | 'queryFn'>,
): UseQueryResult<Output<Name>> {
  return useQuery<Output<Name>>({
    queryKey: [name, input],
    queryFn: () => call(name, input),
    ...options,
  });
}

export type Action<Given = void, Result = unknown> = UseMutationResult<Result, Error, Given>;

/** Something that the user does. Done or refused, what the page shows is then read again. */
export function useAction<Result, Given = void>(
  act: (given: Given) => Promise<Result>,
  onSuccess?: (result: Result) => unknown,
): Action<Given, Result> {
  return useMutation({
    mutationFn: act,
    onSuccess,
    onSettled: () => void queryClient.invalidateQueries(),
  });
}
