import { cp, mkdir, readFile } from 'node:fs/promises';
import { basename, dirname, join, posix, relative } from 'node:path';
import { parseEnv } from 'node:util';
import { execa } from 'execa';
import picomatch from 'picomatch';
import { CHECKOUT, OUTSIDE, tool } from './workshop.js';

/** A stage of the build, with a folder standing in for its root. */
export interface Stage {
  root: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  user?: string;
  entrypoint: string[];
  command: string[];
}

/** Carries out the Dockerfile in `folder`, on the Node that it names. Gives the last stage. */
export async function followDockerfile(folder: string): Promise<Stage> {
  const context = await copyContext(join(folder, 'context'));
  const stages = new Map<string, Stage>();
  let stage!: Stage;

  for (const [instruction, text] of await instructions()) {
    const words = text.split(/\s+/);
    if (instruction === 'FROM') {
      const name = words[2] ?? 'last';
      stages.set(name, (stage = await newStage(words[0]!, join(folder, name))));
    } else if (instruction === 'WORKDIR') {
      await mkdir((stage.cwd = join(stage.root, text)), { recursive: true });
    } else if (instruction === 'COPY') {
      const from = /--from=(\S+)/.exec(text)?.[1];
      const paths = words.filter((word) => !word.startsWith('--'));
      await copy(from ? stages.get(from)!.root : context, paths, stage);
    } else if (instruction === 'RUN') {
      // Nothing confines a step to its folder here.
      if (/(^|\s)\//.test(text)) throw new Error(`RUN names an absolute path: ${text}`);
      await execa('sh', ['-c', text], { cwd: stage.cwd, env: stage.env });
    } else if (instruction === 'ENV') {
      Object.assign(stage.env, parseEnv(words.join('\n')));
    } else if (instruction === 'USER') stage.user = text;
    else if (instruction === 'ENTRYPOINT') stage.entrypoint = JSON.parse(text);
    else if (instruction === 'CMD') stage.command = JSON.parse(text);
    else if (instruction !== 'EXPOSE') throw new Error(`This test cannot follow ${instruction}`);
  }
  return stage;
}

async function instructions() {
  const text = await readFile(join(CHECKOUT, 'deploy/Dockerfile'), 'utf8');
  const lines = text.replaceAll('\\\n', '').matchAll(/^([A-Z]+) (.*)$/gm);
  return [...lines].map(([, instruction, rest]) => [instruction!, rest!] as const);
}

async function copyContext(target: string) {
  const patterns = (await readFile(join(CHECKOUT, '.dockerignore'), 'utf8')).trim().split('\n');
  const isIgnored = picomatch(patterns, { dot: true });
  await cp(CHECKOUT, target, {
    recursive: true,
    filter: (source) => !isIgnored(relative(CHECKOUT, source)),
  });
  return target;
}

async function newStage(image: string, root: string): Promise<Stage> {
  const [, version] = /^node:(\d+)-/.exec(image)!;
  const node = await tool('node', `nodejs=${version}`);
  const env = { ...OUTSIDE, PATH: `${dirname(node)}:${OUTSIDE.PATH}` };
  return { root, cwd: root, env, entrypoint: [], command: [] };
}

/** As hard links, since node_modules is large. */
async function copy(from: string, paths: string[], stage: Stage) {
  const destination = paths.at(-1)!;
  const target = join(posix.isAbsolute(destination) ? stage.root : stage.cwd, destination);
  for (const source of paths.slice(0, -1)) {
    const file = destination.endsWith('/') ? join(target, basename(source)) : target;
    await mkdir(dirname(file), { recursive: true });
    await execa('cp', ['-alfT', join(from, source), file]);
  }
}
