import type { RouteData } from '#timetable';
import { newId, type Tables } from './tables.js';

export interface Route {
  position: number;
  agency: string | undefined;
  data: RouteData;
}

export interface Routes {
  byId: Map<string, Route>;
  /** The first agency's zone. */
  timeZone: string;
}

export async function readRoutes(tables: Tables): Promise<Routes> {
  const zonesByAgency = new Map<string, string>();
  await tables.read('agency', ['agency_timezone'], (row) => {
    const zone = row.timeZone('agency_timezone') ?? row.missing('agency_timezone');
    zonesByAgency.set(row.id('agency_id') ?? '', zone);
  });
  const [timeZone] = zonesByAgency.values();
  if (timeZone === undefined) throw tables.unusable('agency.txt names no agency with a time zone.');

  const byId = new Map<string, Route>();
  await tables.read('routes', ['route_id'], (row) => {
    const id = newId(row, 'route_id', byId);
    const agency = row.id('agency_id');
    const name = row.text('route_long_name') ?? row.text('route_short_name') ?? id;
    const data = { id, name, timeZone: zonesByAgency.get(agency ?? '') ?? timeZone };
    byId.set(id, { position: byId.size, agency, data });
  });
  return { byId, timeZone };
}
