import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { freePort } from '#stack';
import { answers, expectCleanStop, expectPages, expectSale } from './support/serving.js';
import { CHECKOUT, OUTSIDE, SLOW, useWorkshop } from './support/workshop.js';

const workshop = useWorkshop();
// Both packages go into one project in turn, so that their dependencies are fetched once.
const project = workshop.path('project');
const npm = (cwd: string, ...args: string[]) => execa('npm', args, { cwd, env: OUTSIDE });

beforeAll(async () => {
  await mkdir(project);
  await writeFile(join(project, 'package.json'), '{}');
});

async function installedFrom() {
  const { packages } = JSON.parse(await readFile(join(project, 'package-lock.json'), 'utf8'));
  return packages['node_modules/railhead'].resolved;
}

async function expectDemo(name: string) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const server = await workshop.start({
    name,
    command: join(project, 'node_modules/.bin/railhead'),
    args: ['start', '--demo', '--port', String(port), '--data', `${name}-data`],
    cwd: project,
    env: OUTSIDE,
    isReady: answers(`${url}/health/ready`),
  });
  await expectPages(url);
  await expectSale(url);
  await expectCleanStop(server);
}

/** A repository of the checkout as it is now, committed or not. */
async function snapshot() {
  const repository = workshop.path('railhead.git');
  await execa('git', ['init', '--bare', repository]);
  const git = (...args: string[]) =>
    execa('git', [`--git-dir=${repository}`, '--work-tree=.', ...args], { cwd: CHECKOUT });
  await git('add', '--all');
  await git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Test');
  return `git+file://${repository}`;
}

test(
  'npm install of a git URL builds a command that serves the demo',
  async () => {
    await npm(project, 'install', await snapshot());
    expect(await installedFrom()).toMatch(/^git\+file:/);
    await expectDemo('git');
  },
  SLOW,
);

test(
  'the tarball from npm pack gives one too, and holds no sources or tests',
  async () => {
    await npm(CHECKOUT, 'pack', '--pack-destination', workshop.path());
    const { version } = JSON.parse(await readFile(join(CHECKOUT, 'package.json'), 'utf8'));
    const tarball = workshop.path(`railhead-${version}.tgz`);
    expect((await execa('tar', ['-tf', tarball])).stdout).not.toMatch(/\.(ts|map|test\.js)$/m);

    await npm(project, 'install', tarball);
    expect(await installedFrom()).toMatch(/\.tgz$/);
    await expectDemo('tarball');
  },
  SLOW,
);
