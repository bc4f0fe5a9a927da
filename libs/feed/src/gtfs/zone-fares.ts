import { currencyDigits, groupBy } from '#contracts';
import type { ZoneFare } from '#timetable';
import { FEED_LIMITS } from './limits.js';
import type { Route } from './routes.js';
import { newId, type Tables } from './tables.js';

interface Fare {
  price: string;
  currency: string;
  agency: string | undefined;
}

async function readFares(tables: Tables): Promise<Map<string, Fare>> {
  const fares = new Map<string, Fare>();
  await tables.read('fare_attributes', ['fare_id', 'price', 'currency_type'], (row) => {
    const id = newId(row, 'fare_id', fares);
    const price = row.decimal('price') ?? row.missing('price');
    if (!/^\d+(\.\d+)?$/.test(price)) row.refuse('price', 'is not a price, such as 12.50');
    const currency = row.requiredId('currency_type').toUpperCase();
    if (!/^[A-Z]{3}$/.test(currency)) row.refuse('currency_type', 'is not a code, such as USD');
    // 1.500 won is a spreadsheet's fifteen hundred, and must not be rounded to two.
    if (currencyDigits(currency) === 0 && /^\d{1,3}\.\d{3}$/.test(price)) {
      row.refuse('price', `could be in thousands; write ${currency} without a point`);
    }
    fares.set(id, { price, currency, agency: row.id('agency_id') });
  });
  return fares;
}

export async function readZoneFares(tables: Tables, routes: Route[]): Promise<ZoneFare[]> {
  const fares = await readFares(tables);
  const routesByAgency = groupBy(routes, (route) => route.agency);
  const zoneFares: ZoneFare[] = [];

  function add({ agency, ...fare }: Fare, rule: Omit<ZoneFare, 'price' | 'currency'>): void {
    const isForOneAgency = !rule.route && agency !== undefined && routesByAgency.size > 1;
    const routeIds = isForOneAgency
      ? (routesByAgency.get(agency) ?? []).map((route) => route.data.id)
      : [rule.route];
    for (const route of routeIds) zoneFares.push({ ...rule, route, ...fare });
    if (zoneFares.length > FEED_LIMITS.rowsInTable) {
      throw tables.unusable(
        `The feed has more fares than the limit of ${FEED_LIMITS.rowsInTable}.`,
      );
    }
  }

  const skippedBefore = tables.skipped.length;
  await tables.read('fare_rules', ['fare_id'], (row) => {
    if (row.id('contains_id')) row.refuse('contains_id', 'is not supported');
    add(row.reference('fare_id', fares, 'fare_attributes.txt'), {
      route: row.id('route_id'),
      fromZone: row.id('origin_id'),
      toZone: row.id('destination_id'),
    });
  });
  const hasRules = zoneFares.length > 0 || tables.skipped.length > skippedBefore;
  if (!hasRules) for (const fare of fares.values()) add(fare, {});
  return zoneFares;
}
