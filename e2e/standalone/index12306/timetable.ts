import { g71 } from '../../support/buyers.js';
import { type Railhead } from '../../support/railhead.js';
import { TICKET, visitor, search } from './steps.js';

export function testTimetable(railhead: Railhead) {
  it('lists stations and cities', async () => {
    const client = visitor(railhead);
    const stations = await client.get(`${TICKET}/station/all`);
    expect(stations).toHaveLength(73);
    expect(stations).toContainEqual({
      name: '北京南',
      code: 'VNP',
      spell: 'beijingnan',
      regionName: '北京',
    });
    const find = (query: object) => client.get(`${TICKET}/region-station/query`, query);
    expect(await find({ name: 'hangzhoud' })).toEqual([
      { name: '杭州东', code: 'HGH', spell: 'hangzhoudong' },
    ]);
    expect(await find({ queryType: 0 })).toHaveLength(20);
    const cities = await find({ queryType: 2 });
    expect(cities).toContainEqual({
      name: '杭州',
      code: expect.stringMatching(/^H[GZ]H$/),
      spell: 'hangzhou',
    });
    expect(cities.filter(({ spell }: any) => !/^[f-j]/.test(spell))).toEqual([]);
  });

  it("answers the client's first search, from city to city", async () => {
    const { trainList, ...filters } = await visitor(railhead).get(
      `${TICKET}/ticket/query`,
      search('2030-06-03'),
    );
    expect(filters).toEqual({
      trainBrandList: [0, 1, 2, 3, 4, 6],
      seatClassTypeList: [0, 1, 2, 6, 7, 8, 13],
      departureStationList: expect.arrayContaining(['北京', '北京南']),
      arrivalStationList: expect.arrayContaining(['杭州', '杭州东']),
    });
    const times = trainList.map(({ departureTime }: any) => departureTime);
    expect(times).toEqual(times.toSorted());
    expect(trainList.find(({ trainNumber }: any) => trainNumber === 'Z281')).toMatchObject({
      daysArrived: 1,
      trainType: 2,
      trainBrand: '2',
      trainTags: null,
    });
  });

  it('allows for a browser whose today is over in China, but for no other past date', async () => {
    const client = visitor(railhead);
    expect(await client.get(`${TICKET}/ticket/query`, search('2030-06-02'))).toMatchObject({
      trainList: [],
    });
    for (const bad of [
      search('2030-06-01'),
      search('2030-06-04', 'HZH'),
      search('2030-06-04', 'XXX'),
    ]) {
      expect(await client.refusalOfGet(`${TICKET}/ticket/query`, bad)).toMatchObject({
        code: 'A000001',
      });
    }
  });

  it('describes a train and its stops', async () => {
    const client = visitor(railhead);
    const { trainList } = await client.get(
      `${TICKET}/ticket/query`,
      search('2030-06-04', 'BXP', 'GMP'),
    );
    const train = trainList.find(({ trainNumber }: any) => trainNumber === 'G71');
    expect(train).toEqual({
      ...{ trainId: g71(4), trainNumber: 'G71', departure: '北京西', arrival: '高碑店东' },
      ...{ departureTime: '07:40', arrivalTime: '08:10', duration: '00:30', daysArrived: 0 },
      ...{ departureFlag: true, arrivalFlag: false, saleTime: '05-21 08:00', saleStatus: 0 },
      ...{ trainType: 0, trainTags: ['0'], trainBrand: '0,6' },
      seatClassList: [
        { type: 0, quantity: 22, price: expect.any(Number), candidate: false },
        { type: 1, quantity: 148, price: expect.any(Number), candidate: false },
        { type: 2, quantity: 1023, price: 37.5, candidate: false },
      ],
    });
    // The client can book only one row of a train, and G71 calls twice in 保定.
    const toBaoding = await client.get(
      `${TICKET}/ticket/query`,
      search('2030-06-04', 'BXP', 'BMP'),
    );
    expect(
      toBaoding.trainList.filter(({ trainNumber }: any) => trainNumber === 'G71'),
    ).toMatchObject([{ arrival: '保定东' }]);

    const stops = await client.get(`${TICKET}/train-station/query`, { trainId: train.trainId });
    expect(stops).toHaveLength(18);
    expect(stops.slice(0, 2)).toEqual([
      {
        sequence: '01',
        departure: '北京西',
        arrivalTime: '07:40',
        departureTime: '07:40',
        stopoverTime: null,
      },
      {
        sequence: '02',
        departure: '高碑店东',
        arrivalTime: '08:10',
        departureTime: '08:12',
        stopoverTime: 2,
      },
    ]);
  });
}
