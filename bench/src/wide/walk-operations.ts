import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { importApi, journeyApi, ledgerApi, manifestApi, operatorApi } from '#contracts';
import { oversightApi, payApi, runApi, searchApi } from '#contracts';
import { packFeed } from '#feed';
import { daysAhead } from '../scenarios/demand.js';
import { DAYS_OF_HISTORY } from './history.js';
import { tripOn } from './network.js';
import { BUSY_DAY, FREE_DAY, type Scene } from './scene.js';

/** Each round asks something else, so that the gateway's cache has no answer. */
export async function walkTimetable({ visitor, train }: Scene, round: number): Promise<void> {
  const { runId, from, to } = tripOn(train, BUSY_DAY);
  const date = daysAhead(BUSY_DAY + round);
  await visitor.call(operatorApi.getOperator, {});
  await visitor.call(searchApi.listStations, { query: { q: `station s${round + 1}` } });
  await visitor.call(searchApi.listCities, { query: { limit: 1000 + round } });
  await visitor.call(searchApi.searchTrains, { query: { from, to, date } });
  await visitor.call(journeyApi.searchJourneys, { query: { from: 'S4', to: 'S63', date } });
  await visitor.call(searchApi.getRun, { params: { runId } });
  await visitor.call(searchApi.getSeatMap, {
    params: { runId },
    query: { from, to: `L${train.legs - (round % train.legs)}`, seatClass: 'second' },
  });
}

export async function walkRuns({ operator, train }: Scene): Promise<void> {
  const busy = { params: { runId: tripOn(train, BUSY_DAY).runId } };
  await operator.call(runApi.listRuns, { query: { date: daysAhead(BUSY_DAY) } });
  await operator.call(runApi.getOccupancy, busy);
  await operator.call(runApi.listBlocks, busy);
  await operator.call(manifestApi.getManifest, busy);
  await operator.call(manifestApi.exportManifest, busy);
  await operator.call(runApi.listSoldRunChanges, { query: {} });
  await operator.call(runApi.setSales, { ...busy, body: { status: 'suspended' } });
  await operator.call(runApi.setSales, { ...busy, body: { status: 'open' } }, 'with a line');

  const params = { runId: tripOn(train, FREE_DAY + 1).runId };
  const body = { seats: [{ carriage: '01', seat: '01A' }] };
  const { id } = await operator.call(runApi.blockSeats, { params, body });
  await operator.call(runApi.unblockSeats, { params: { ...params, id } });
}

/** There is no dead letter, nor a provider's notification, so those calls are refused. */
export async function walkBooks({ operator, visitor }: Scene): Promise<void> {
  const days = { from: daysAhead(-DAYS_OF_HISTORY), to: daysAhead(0) };
  const { parts } = await operator.call(ledgerApi.getDailyTotals, { query: days });
  await operator.call(ledgerApi.exportLedger, { query: { ...days, part: 1 } });
  const lastFull = Math.max(1, parts - 1);
  await operator.call(ledgerApi.exportLedger, { query: { ...days, part: lastFull } }, 'late part');
  await operator.call(ledgerApi.listTills, { query: {} });
  const { total } = await operator.call(oversightApi.listActions, { query: {} });
  const query = { page: Math.ceil(total / 20) };
  await operator.call(oversightApi.listActions, { query }, 'last page');
  await operator.call(oversightApi.listAllDeadLetters, {});
  const letter = { params: { service: 'order', id: randomUUID() } } as const;
  await operator.beRefused(oversightApi.retryDeadLetter, letter, 'not_found');
  await operator.beRefused(oversightApi.discardDeadLetter, letter, 'not_found');
  const notification = { params: { provider: 'sandbox' }, bytes: Buffer.from('{}') } as const;
  await visitor.beRefused(payApi.receiveNotification, notification, 'notification_refused');
}

export async function walkImport({ operator, files }: Scene): Promise<void> {
  const params = { id: (await operator.call(importApi.startImport, {})).id };
  await operator.call(importApi.uploadFeed, { params, bytes: await packFeed(files.feed) });
  await operator.call(importApi.draftOperatorFile, { params });
  const bytes = await readFile(files.operatorFile);
  await operator.call(importApi.uploadOperatorFile, { params, bytes });
  await operator.call(importApi.getImport, { params });
  await operator.call(importApi.checkImport, { params });
  await operator.call(importApi.applyImport, { params });
  await operator.call(importApi.getOperatorFile, {});
}
