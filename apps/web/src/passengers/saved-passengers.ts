import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Passenger } from '#contracts';
import { useSession } from '../account/session.js';
import { call } from '../api/client.js';

/** As many as the rules can let a passenger save. A clerk's walk-up passengers have no limit. */
const MOST_READ = 1000;

async function readFrom(page: number): Promise<Passenger[]> {
  const { passengers, pageSize, total } = await call('listPassengers', { query: { page } });
  return page * pageSize < Math.min(total, MOST_READ)
    ? [...passengers, ...(await readFrom(page + 1))]
    : passengers;
}

export function useSavedPassengers(): UseQueryResult<Passenger[]> {
  const role = useSession().data?.role;
  return useQuery({
    queryKey: ['passengers'],
    queryFn: () => readFrom(1),
    enabled: role !== undefined,
  });
}
