import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';

export type Files = Record<string, string | Uint8Array | undefined>;

export const STOP_TIMES = 'trip_id,arrival_time,departure_time,stop_id,stop_sequence';

/** Three stations on the equator, a degree (111.19 km) apart, with a train each way. */
export const FEED = {
  'agency.txt': 'agency_id,agency_name,agency_timezone\nR,Test Rail,Asia/Shanghai\n',
  'routes.txt': 'route_id,route_short_name\nmain,Main Line\n',
  'stops.txt': `stop_id,stop_code,stop_name,stop_lat,stop_lon,city_name
a,AAA,长沙南,0,10.5,长沙
b,BBB,Bellevue,0,11.5,
c,CCC,Côte,0,12.5,
`,
  'calendar.txt': `service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date
weekdays,1,1,1,1,1,0,0,20270101,20270131
`,
  'trips.txt': `route_id,service_id,trip_id,trip_short_name
main,weekdays,down,G1
main,weekdays,up,G2
`,
  'stop_times.txt': `${STOP_TIMES}
down,08:00:00,08:00:00,a,1
down,09:00:00,09:05:00,b,2
down,13:00:00,13:00:00,c,3
up,23:00:00,23:00:00,c,1
up,25:30:00,25:30:00,a,2
`,
};

export async function zipOf(files: Files, level = 6): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { level });
  for (const [name, content] of Object.entries(files)) {
    if (content !== undefined)
      await zip.add(name, new Uint8ArrayReader(Uint8Array.from(Buffer.from(content))));
  }
  return zip.close();
}
