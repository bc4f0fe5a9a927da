import { readdirSync, readFileSync } from 'node:fs';
import { SERVICES, serviceVariable } from '#contracts';
import { leastEnvironment } from './settings.fixture.js';
import { Settings } from './settings.js';

const ROOT = new URL('../../../', import.meta.url);
const read = (file: string) => readFileSync(new URL(file, ROOT), 'utf8');

const code = ['apps/', 'libs/']
  .flatMap((folder) =>
    readdirSync(new URL(folder, ROOT), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\/src\/.*(?<!\.test|\.fixture)\.ts$/.test(file))
      .map((file) => read(folder + file)),
  )
  .join();
const rows = new Map(
  [...read('docs/settings.md').matchAll(/^\| `([A-Z_\d]+)`(.*)/gm)].map(([, name, rest]) => [
    name!,
    rest!,
  ]),
);

it('lists in the reference every setting that the code reads, and no other', () => {
  const used = new Set([
    ...code.match(/\b(RAILHEAD|OTEL)_[A-Z][A-Z_\d]*\b/g)!,
    ...SERVICES.map((service) => serviceVariable(service, 'DATABASE_URL')),
  ]);
  expect([...rows.keys()].sort()).toEqual([...used].sort());
});

it("gives in the reference each setting's default", () => {
  const defaults = [
    ...code.matchAll(
      /\b((?:RAILHEAD|OTEL)_\w+):(?:(?!RAILHEAD_|OTEL_)[^;])*?\.default\('?([^')]+)/g,
    ),
  ];
  expect(defaults.length).toBeGreaterThan(10);
  for (const [, name, value] of defaults) {
    expect(rows.get(name!)).toContain(`| \`${value!.replaceAll('_', '')}\``);
  }
});

it('names every setting that is missing or wrong, and repeats no value', () => {
  const given = { RAILHEAD_PORT: 'eighty', RAILHEAD_INTERNAL_KEY: 'hunter2', RAILHEAD_PAY_URL: '' };
  const start = () => new Settings({ ...leastEnvironment(), ...given });
  expect(start).toThrow(/RAILHEAD_PORT: .*RAILHEAD_INTERNAL_KEY: .*RAILHEAD_PAY_URL is required/s);
  expect(start).not.toThrow('hunter2');
});
