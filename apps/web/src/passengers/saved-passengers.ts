import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Passenger } from '#contracts';
import { useSession } from '../account/session.js';
import { call } from '../api/client.js';

/** An account may save more than a page holds. */
async function readFrom(page: number): Promise<Passenger[]> {
  const { passengers, pageSize, total } = await call('listPassengers', { query: { page } });
  return page * pageSize < total ? [...passengers, ...(await readFrom(page + 1))] : passengers;
}

export function useSavedPassengers(): UseQueryResult<Passenger[]> {
  const role = useSession().data?.role;
  return useQuery({
    queryKey: ['passengers'],
    queryFn: () => readFrom(1),
    enabled: role !== undefined,
  });
}
