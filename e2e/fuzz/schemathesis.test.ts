import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { accountApi, HOUR, MINUTE, type Endpoint, type Role } from '#contracts';
import { signInAs } from '../support/accounts.js';
import { useRailhead } from '../support/railhead.js';
import { admits, forSampleCalls, sampleCalls } from '../support/sample-calls.js';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const ENVIRONMENT = here('../../dist/schemathesis');
/** With `FUZZ_SECONDS` the run is a deep one: boundary values first, then random ones. */
const { FUZZ_SEED = '1', FUZZ_SECONDS } = process.env;
const DEPTH = FUZZ_SECONDS
  ? ['--phases=coverage,fuzzing', '--max-examples=20', `--max-time=${FUZZ_SECONDS}`]
  : ['--phases=fuzzing', '--max-examples=4'];
const CHECKS = [
  'not_a_server_error',
  'status_code_conformance',
  'content_type_conformance',
  'response_headers_conformance',
  'response_schema_conformance',
];

async function install() {
  await execa('python3', ['-m', 'venv', ENVIRONMENT]);
  const options = ['--no-deps', '--no-compile', '--only-binary=:all:'];
  await execa(join(ENVIRONMENT, 'bin/pip'), [
    'install',
    ...options,
    '-r',
    here('requirements.txt'),
  ]);
}
// While the installation starts. A failure is reported where it is awaited.
const installed = install();
installed.catch(() => undefined);

// Whatever the shell has set up, this installation sends no email, payment or trace anywhere.
const outside = Object.keys(process.env).filter((name) =>
  /^(RAILHEAD_(SMTP|STRIPE|ALIPAY)|OTEL)_/.test(name),
);
const railhead = useRailhead({
  operator: forSampleCalls,
  variables: Object.fromEntries(outside.map((name) => [name, ''])),
});

let made: Awaited<ReturnType<typeof sampleCalls>>;
beforeAll(async () => {
  made = await sampleCalls(railhead);
  await installed;
}, 5 * MINUTE);

/** A deep run also has the operator try what a passenger can. Logging out would end the run. */
function isTriedAs(role: Role, endpoint: Endpoint) {
  if (endpoint === accountApi.logOut || !admits(endpoint, role)) return false;
  if (role === 'passenger' || !admits(endpoint, 'passenger')) return true;
  return FUZZ_SECONDS !== undefined && endpoint.access !== 'public';
}

async function fuzzAs(role: 'passenger' | 'operator') {
  const { token } = role === 'passenger' ? made.owner : await signInAs(railhead, role);
  const folder = join(railhead.scratch, role);
  mkdirSync(folder);
  const samples = Object.fromEntries(made.samples.map(({ name, call }) => [name, call]));
  writeFileSync(join(folder, 'samples.json'), JSON.stringify(samples));
  const routes = made.samples.filter(({ endpoint }) => isTriedAs(role, endpoint));
  return execa(
    join(ENVIRONMENT, 'bin/schemathesis'),
    [
      ...['run', `${railhead.url}/api/v1/openapi.json`, '--max-redirects=0', '--no-color'],
      ...routes.map(({ name }) => `--include-operation-id=${name}`),
      ...[`--header=Authorization: Bearer ${token}`, '--generation-with-security-parameters=false'],
      ...[`--seed=${FUZZ_SEED}`, ...DEPTH, '--no-shrink', '--warnings=off'],
      ...[`--checks=${CHECKS.join()}`, '--generation-database=none', '--suppress-health-check=all'],
    ],
    {
      cwd: folder,
      // So that it knows of no proxy.
      extendEnv: false,
      env: {
        SCHEMATHESIS_HOOKS: here('hooks.py'),
        PYTHONPYCACHEPREFIX: join(ENVIRONMENT, 'bytecode'),
        FUZZ_PORT: new URL(railhead.url).port,
        FUZZ_SAMPLES: 'samples.json',
      },
      timeout: HOUR,
      reject: false,
      all: true,
    },
  );
}

it(
  'meets no fault and no breach of the API reference, as a passenger or as an operator',
  async () => {
    const runs = await Promise.all([fuzzAs('passenger'), fuzzAs('operator')]);
    for (const { all } of runs) process.stdout.write(`${all}\n`);
    expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  },
  HOUR + MINUTE,
);
