import fc from 'fast-check';
import { DateTime } from 'luxon';
import { addDays, dateInZone, daysBetween, instantAt, isoInZone } from './time.js';

describe('time in a zone', () => {
  it('agrees with luxon at any instant', () => {
    const zones = ['Asia/Shanghai', 'America/St_Johns', 'Australia/Lord_Howe', 'Europe/London'];
    const instants = fc.integer({ min: Date.UTC(2026, 0), max: Date.UTC(2028, 0) });
    fc.assert(
      fc.property(instants, fc.constantFrom(...zones), (instant, zone) => {
        const expected = DateTime.fromMillis(instant, { zone });
        expect(isoInZone(instant, zone)).toBe(expected.toFormat("yyyy-MM-dd'T'HH:mm:ssZZ"));
        expect(dateInZone(instant, zone)).toBe(expected.toISODate());
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it.each([
    ['2027-01-02', '07:40', 'Asia/Shanghai', '2027-01-02T07:40:00+08:00'],
    ['2026-03-08', '01:59', 'America/New_York', '2026-03-08T01:59:00-05:00'],
    ['2026-03-08', '02:30', 'America/New_York', '2026-03-08T03:30:00-04:00'],
    ['2026-11-01', '01:30', 'America/New_York', '2026-11-01T01:30:00-04:00'],
    ['2026-11-01', '02:00', 'America/New_York', '2026-11-01T02:00:00-05:00'],
  ])('finds %s %s in %s', (date, time, zone, expected) => {
    expect(isoInZone(instantAt(date, time, zone), zone)).toBe(expected);
  });

  it('refuses an unknown zone', () => {
    expect(() => dateInZone(0, 'Mars/Olympus')).toThrow('Mars/Olympus');
  });

  it('counts calendar days', () => {
    expect(addDays('2028-02-28', 2)).toBe('2028-03-01');
    expect(daysBetween('2027-01-02', '2026-12-31')).toBe(-2);
  });
});
