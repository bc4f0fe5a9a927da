import { romanise } from './romanise.js';
import { station, timetableData, train } from './timetable.fixture.js';
import { Timetable } from './timetable.js';

const timetable = new Timetable(
  timetableData([train('G1', 'B 08:00, C 09:00'), train('G2', 'B 08:00, D 09:00')], {
    stations: [
      station('BJP', { name: '北京', city: '北京' }),
      station('BXP', { name: '北京西', city: '北京', translations: { en: 'Beijing West' } }),
      station('CSQ', { name: '长沙', city: '长沙' }),
      station('MTRL', { name: 'Gare de Montréal' }),
    ],
  }),
);

const codes = (stations: { code: string }[]) => stations.map(({ code }) => code).join(' ');

describe('places', () => {
  it.each([
    ['BJP', 'BJP'],
    [' ｂｊｐ ', 'BJP'],
    ['北京', 'BXP BJP'],
    ['北京　西', 'BXP'],
    ['北京西站', 'BXP'],
    ['北京站', 'BJP'],
    ['beijing west', 'BXP'],
    ['GARE DE MONTREAL', 'MTRL'],
    ['北', ''],
    ['', ''],
  ])('reads %j as %j', (text, expected) => expect(codes(timetable.place(text))).toBe(expected));

  it.each([
    ['bj', 'BJP BXP'],
    ['beij', 'BXP BJP'],
    ['北京西', 'BXP'],
    ['Chang Sha', 'CSQ'],
    ['csq', 'CSQ'],
    ['montre', 'MTRL'],
    ['west', 'BXP'],
    ['ontre', ''],
  ])('suggests for %j: %j', (text, expected) => {
    expect(codes(timetable.suggest(text, 5))).toBe(expected);
  });

  it('suggests the busiest when nothing is typed', () => {
    expect(codes(timetable.suggest('', 1))).toBe('BXP');
  });

  it('lists cities by popularity', () => {
    expect(timetable.cities[0]).toEqual({
      name: '北京',
      pinyin: 'beijing',
      initial: 'B',
      stationCodes: ['BXP', 'BJP'],
      popularity: 2,
    });
  });

  it.each([
    ['长沙南', 'changshanan', 'csn'],
    ['重庆', 'chongqing', 'cq'],
    ['厦门', 'xiamen', 'xm'],
    ['蚌埠', 'bengbu', 'bb'],
    ['六安', 'luan', 'la'],
    ['漯河', 'luohe', 'lh'],
    ['都匀', 'duyun', 'dy'],
    ['乐清东', 'yueqingdong', 'yqd'],
    ['吕梁', 'lvliang', 'll'],
  ])('spells %s as %s', (name, pinyin, initials) => {
    expect(romanise(name)).toEqual({ pinyin, initials });
  });
});
