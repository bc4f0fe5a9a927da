import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FeedError } from './feed-error.js';
import { packFeed } from './feed-files.js';
import { FEED, STOP_TIMES, zipOf, type Files } from './feed.fixture.js';
import { readFeed } from './read-feed.js';

const clean = await readFeed(await zipOf(FEED));

async function expectRefusal(source: string | Uint8Array, reason: string) {
  const reading = readFeed(source);
  await expect(reading).rejects.toThrow(FeedError);
  await expect(reading).rejects.toThrow(reason);
}

describe('a feed as people save it', () => {
  it.each<[string, (text: string) => string | Uint8Array]>([
    ['a byte-order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16 and tabs', (text) => Buffer.from(`\uFEFF${text.replaceAll(',', '\t')}`, 'utf16le')],
    ['semicolons and decimal commas', (text) => text.replaceAll(',', ';').replaceAll('.', ',')],
    ['a title and empty rows', (text) => `Winter, 2027\n\n${text.replaceAll('\n', '\n,,\n \n')}`],
    [
      'a header in words',
      (text) => text.replace(/.*/, (header) => header.toUpperCase().replaceAll('_', ' ')),
    ],
    ['spaces and quotes', (text) => text.replace(/[^,\n]+/g, ' "$&"')],
    [
      'full-width digits',
      (text) => text.replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit))),
    ],
    ["a spreadsheet's dates", (text) => text.replace(/2027010?(\d+)/g, '2027/1/$1')],
    [
      "a spreadsheet's times",
      (text) => text.replaceAll('08:00:00', '8:00').replaceAll('13:00:00', '1:00:00 PM'),
    ],
  ])('is the same with %s', async (_, save) => {
    const files = Object.entries(FEED).map(([name, text]) => [name, save(text)]);
    expect(await readFeed(await zipOf(Object.fromEntries(files)))).toEqual(clean);
  });

  it('is the same in a top folder with capitals', async () => {
    const files = Object.entries(FEED).map(([name, text]) => [`Feed/${name.toUpperCase()}`, text]);
    const zip = await zipOf({ ...Object.fromEntries(files), '__MACOSX/Feed/._stops.txt': 'junk' });
    expect(await readFeed(zip)).toEqual(clean);
  });

  it('is the same as a folder, and packed', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'railhead-feed-'));
    try {
      for (const [name, text] of Object.entries(FEED)) await writeFile(join(folder, name), text);
      const files: string[] = [];
      expect(await readFeed(folder, { onProgress: ({ file }) => files.push(file) })).toEqual(clean);
      expect(files.sort()).toEqual(Object.keys(FEED).sort());
      expect(await readFeed(await packFeed(folder))).toEqual(clean);
    } finally {
      await rm(folder, { recursive: true });
    }
  });
});

describe('an unusable feed', () => {
  it.each<[string, Files]>([
    ['has no stops.txt', { 'stops.txt': undefined }],
    ['both stops.txt and old/stops.txt', { 'old/stops.txt': FEED['stops.txt'] }],
    ['trips.txt has no column named service_id', { 'trips.txt': 'route_id,trip_id\nmain,up' }],
    ['stops.txt is not UTF-8', { 'stops.txt': Buffer.from(FEED['stops.txt'], 'latin1') }],
    ['stop_times.txt, line 2: a quotation mark', { 'stop_times.txt': `${STOP_TIMES}\n"down,8` }],
    [
      'stop_times.txt, line 2: the row is longer',
      { 'stop_times.txt': `${STOP_TIMES}\n${'x'.repeat(300_000)}` },
    ],
    ['"CST+8" is not the name of a time zone', { 'agency.txt': 'agency_timezone\nCST+8' }],
    [
      'calendar.txt, line 2: start_date "01/02/2027" is not a date written year first',
      { 'calendar.txt': FEED['calendar.txt'].replace('20270101', '01/02/2027') },
    ],
    [
      'runs on any date',
      { 'calendar.txt': FEED['calendar.txt'].replace('1,1,1,1,1', '0,0,0,0,0') },
    ],
    [
      'over the limit of 3000000',
      { 'frequencies.txt': 'trip_id,start_time,end_time,headway_secs\ndown,0:00:00,700:00:00,1' },
    ],
  ])('is refused: %s', async (reason, changes) => {
    await expectRefusal(await zipOf({ ...FEED, ...changes }), reason);
  });

  it('is refused when it is missing, or no zip', async () => {
    await expectRefusal(join(tmpdir(), 'no-such-feed.zip'), 'no such file');
    await expectRefusal(Buffer.from(FEED['stops.txt']), "can't be opened");
  });

  it('is refused when a byte is damaged', async () => {
    const zip = Buffer.from(await zipOf(FEED, 0));
    zip.write('7', zip.indexOf('08:00:00') + 1);
    await expectRefusal(zip, 'CRC');
  });

  it.each([
    [200 * 1024 * 1024, 'over the limit of 128 MB'],
    [100, 'size'],
  ])('is refused when a table claims to unzip to %i bytes', async (size, reason) => {
    const zip = Buffer.from(await zipOf({ 'stops.txt': 'x'.repeat(1_000_000) }));
    const sizeInDirectory = zip.lastIndexOf('PK\x01\x02') + 24;
    zip.writeUInt32LE(size, sizeInDirectory);
    await expectRefusal(zip, reason);
  });
});
