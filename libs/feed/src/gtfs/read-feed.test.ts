import { isoInZone } from '#contracts';
import { Timetable } from '#timetable';
import { FEED, STOP_TIMES, zipOf, type Files } from './feed.fixture.js';
import { readFeed } from './read-feed.js';

async function read(changes: Files = {}) {
  const { data, report } = await readFeed(await zipOf({ ...FEED, ...changes }));
  const timetable = new Timetable(JSON.parse(JSON.stringify(data)));
  const stops = () => timetable.run('G1_20270104')!.stops;
  const times = () => stops().map((stop) => isoInZone(stop.departsAt, stop.timeZone).slice(11));
  return { data, report, timetable, stops, times };
}

describe('readFeed', () => {
  it('reads stations, trains and dates', async () => {
    const { report, timetable, stops } = await read();
    expect(report).toEqual({
      stations: 3,
      trains: 2,
      skipped: [],
      firstDate: '2027-01-01',
      lastDate: '2027-01-29',
    });
    expect(timetable.station('AAA')).toMatchObject({ city: '长沙', pinyin: 'changshanan' });
    expect(stops().map((stop) => stop.km)).toEqual([0, 111.19, 222.39]);
    expect(timetable.run('G2_20270104')!.stops[1]!.arrivesAt).toBe(
      Date.parse('2027-01-05T01:30+08:00'),
    );
  });

  it('applies calendar exceptions', async () => {
    const { report, timetable } = await read({
      'calendar_dates.txt':
        'service_id,date,exception_type\nweekdays,20270101,2\nweekdays,20270206,1',
    });
    const dates = ['2027-01-01', '2027-01-02', '2027-01-04', '2027-02-06'];
    expect(dates.map((date) => timetable.runsOn(date).length)).toEqual([0, 0, 2, 2]);
    expect(report).toMatchObject({ firstDate: '2027-01-04', lastDate: '2027-02-06' });
  });

  it('takes a date before 1970 as "since always", but not one written day first', async () => {
    const { report } = await read({
      'calendar.txt': FEED['calendar.txt'].replace('20270101', '00010101'),
    });
    expect(report).toMatchObject({ firstDate: '1970-01-01', skipped: [] });
    await expect(
      read({ 'calendar_dates.txt': 'service_id,date,exception_type\nweekdays,15012027,2' }),
    ).rejects.toThrow('date "15012027" is not a date written year first');
  });

  it('folds platforms into stations, and falls back on ids for codes that clash', async () => {
    const { timetable, stops, times } = await read({
      'stops.txt': `stop_id,stop_code,stop_name,stop_lat,stop_lon,location_type,parent_station,zone_id,stop_timezone
a,,Platform 1,,,0,hub,inner,
hub,b,Central,0,10,1,,outer,Asia/Tokyo
door,,Entrance,0,10,2,hub,,
b,X,Bellevue,0,11,,,,
c,X,Côte,0,12,,,,`,
    });
    expect(timetable.stations.map(({ code }) => code)).toEqual(['hub', 'b', 'c']);
    expect(stops()[0]).toMatchObject({ name: 'Central', fareZone: 'inner' });
    expect(times()[0]).toBe('09:00:00+09:00');
  });

  it.each([
    ['kilometres', 1],
    ['metres', 1000],
    ['miles', 1 / 1.609344],
    ['feet', 1 / 0.0003048],
  ])('reads distances in %s, and times a blank stop by them', async (_, perKm) => {
    const { stops, times } = await read({
      'stop_times.txt': `${STOP_TIMES},shape_dist_traveled,pickup_type
down,12:00:00,,c,30,${250 * perKm}
down,,,b,20,${70 * perKm},1
down,,8:00:00,a,10,${10 * perKm}`,
    });
    expect(stops().map((stop) => stop.km)).toEqual([0, 60, 240]);
    expect(stops().map((stop) => stop.boards)).toEqual([true, false, false]);
    expect(times()[1]).toBe('09:00:00+08:00');
  });

  it.each([
    [240, 240_000],
    [240_000, 240],
  ])('reads a trip of %d beside one of %d as the same length', async (down, up) => {
    const { data } = await read({
      'stop_times.txt': `${STOP_TIMES},shape_dist_traveled
down,8:00,,a,1,0\ndown,9:00,,c,2,${down}\nup,8:00,,c,1,0\nup,9:00,,a,2,${up}`,
    });
    expect(data.trains.map(({ km }) => km[1])).toEqual([240, 240]);
  });

  it('writes out frequencies', async () => {
    const { report, timetable } = await read({
      'frequencies.txt': 'trip_id,start_time,end_time,headway_secs\ndown,06:00:00,07:00:00,1800',
    });
    expect(report.trains).toBe(2);
    expect(timetable.runsOn('2027-01-04').map((run) => run.id)).toEqual([
      'G1_AAA_0600_20270104',
      'G1_AAA_0630_20270104',
      'G2_20270104',
    ]);
  });

  it('reads translations, transfers and zone fares', async () => {
    const { data, timetable } = await read({
      'translations.txt': `table_name,field_name,language,translation,record_id,field_value
stops,stop_name,zh-Latn,Zhǎng Shā Nán,a,
stops,stop_name,en,Coast,,Côte`,
      'transfers.txt':
        'from_stop_id,to_stop_id,transfer_type,min_transfer_time,to_trip_id\nb,c,2,600,up\nb,b,3',
      'fare_attributes.txt': 'fare_id,price,currency_type\nlong,12.50,usd\nunused,1,USD',
      'fare_rules.txt': 'fare_id,origin_id,destination_id\nlong,1,2',
    });
    expect(timetable.station('AAA')).toMatchObject({ pinyin: 'zhangshanan', initials: 'zsn' });
    expect(timetable.place('coast')).toEqual([timetable.station('CCC')]);
    expect(data.transfers).toEqual([
      { from: 'BBB', to: 'CCC', seconds: 600, toTrain: 'G2' },
      { from: 'BBB', to: 'BBB', forbidden: true },
    ]);
    expect(data.zoneFares).toEqual([
      { fromZone: '1', toZone: '2', price: '12.50', currency: 'USD' },
    ]);
  });

  it.each([
    ['down,09:00:00,09:05:00,x,2', 'stop_id "x" is not in stops.txt'],
    ['down,9h,09:05:00,b,2', 'arrival_time "9h" is not a time'],
    ['down,07:00:00,09:05:00,b,2', 'the time goes backwards'],
    ['down,09:00:00,09:05:00,b,1', 'stop_sequence 1 is used twice'],
    ['down,,,b,4', 'first and last stops need a time'],
    ['down,09:00:00,09:05:00,b,2,5', 'more cells than the header'],
  ])('skips the whole trip for %s', async (row, reason) => {
    const { report, timetable } = await read({
      'stop_times.txt': FEED['stop_times.txt'].replace('down,09:00:00,09:05:00,b,2', `\n${row}`),
    });
    expect(report.skipped).toEqual([
      { file: 'stop_times.txt', line: 4, reason: expect.stringContaining(reason) },
    ]);
    expect(timetable.network.trains.map(({ data }) => data.number)).toEqual(['G2']);
  });

  it('does not take thousands for decimals in a currency that has none', async () => {
    const { data, report } = await read({
      'fare_attributes.txt':
        'fare_id,price,currency_type\na,1.500,KRW\nb,1500.000,KRW\nc,1.500,USD',
    });
    expect(data.zoneFares.map(({ price }) => price)).toEqual(['1500.000', '1.500']);
    expect(report.skipped).toMatchObject([{ file: 'fare_attributes.txt', line: 2 }]);
  });

  it('reports a date added to a service that no trip uses', async () => {
    const { report } = await read({
      'calendar_dates.txt':
        'service_id,date,exception_type\nweekdays,20270102,1\nweekday,20270103,1',
    });
    expect(report.skipped).toEqual([
      { file: 'calendar_dates.txt', line: 3, reason: 'service_id "weekday" is used by no trip' },
    ]);
  });

  it('reports distances that fall, and exceptions that remove nothing', async () => {
    const { report, stops } = await read({
      'calendar_dates.txt': 'service_id,date,exception_type\nWeekdays,20270101,2',
      'trips.txt': 'route_id,service_id,trip_id\nmain,weekdays,G1',
      'stop_times.txt': `${STOP_TIMES},shape_dist_traveled\nG1,8:00,,a,1,0\nG1,9:00,,b,2,900\nG1,10:00,,c,3,1.800`,
    });
    expect(report.skipped).toMatchObject([
      { file: 'calendar_dates.txt', line: 2 },
      { file: 'stop_times.txt', line: 4 },
    ]);
    expect(stops()[2]!.km).toBe(222.39);
  });

  it('counts lines through quoted line breaks and across a long file', async () => {
    const filler = Array.from(
      { length: 4000 },
      (_, id) => `s${id},,"Two\nlines, ""quoted""",1,1,\n`,
    );
    const { report } = await read({
      'stops.txt': `${FEED['stops.txt']}${filler.join('')}z,,Far,91,0,`,
    });
    expect(report.stations).toBe(4003);
    expect(report.skipped).toEqual([
      { file: 'stops.txt', line: 8005, reason: 'stop_lat "91" is not between -90 and 90' },
    ]);
  });
});
