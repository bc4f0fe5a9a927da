import { searchApi } from '#contracts';
import { g71 } from './buyers.js';
import type { Client } from './client.js';
import { eventually } from './eventually.js';

/** What search shows this client for one class: G71's second, end to end, unless told otherwise. */
export async function shown(
  client: Client,
  { runId = g71(10), from = 'BXP', to = 'IOQ', seatClass = 'second', ...filter }: any = {},
) {
  const date = runId.slice(-8).replace(/(....)(..)(..)/, '$1-$2-$3');
  const { trains } = await client.call(searchApi.searchTrains, {
    query: { from, to, date, ...filter },
  });
  return trains
    .find((train) => train.runId === runId)!
    .classes.find((each) => each.seatClass === seatClass)!;
}

export function untilShown(client: Client, trip: object, expected: object) {
  return eventually(async () => expect(await shown(client, trip)).toMatchObject(expected));
}
