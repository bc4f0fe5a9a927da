import { join } from 'node:path';
import { fromCache } from './cache.js';
import { alreadyHere, findOnPath, requireTools, type OnProgress, type Source } from './path.js';

interface CondaProgram {
  readonly program: string;
  /** The conda-forge package that has it, with a version if one matters: `postgresql=18`. */
  readonly condaPackage: string;
}

/** The path of a program: the one on PATH, or else conda-forge's, kept in the cache. */
export async function findOrInstall({
  onProgress,
  ...wanted
}: CondaProgram & { readonly onProgress: OnProgress }): Promise<string> {
  const onPath = findOnPath(wanted.program);
  const source = onPath === undefined ? fromCondaForge(wanted) : alreadyHere(onPath);
  requireTools(source.needs);
  return source.obtain(onProgress);
}

export function fromCondaForge({ program, condaPackage }: CondaProgram): Source<string> {
  const key = condaPackage.replace('=', '-');
  const environment = fromCache({
    key,
    title: `${key} from conda-forge`,
    need: {
      tool: 'micromamba',
      purpose: `install ${key} from conda-forge, as ${program} is not on PATH either`,
    },
    installer: (target) => ({
      command: 'micromamba',
      args: [
        ...['create', '--yes', '--prefix', target],
        ...['--override-channels', '--channel', 'conda-forge', condaPackage],
      ],
    }),
  });
  return {
    needs: environment.needs,
    obtain: async (onProgress) => join(await environment.obtain(onProgress), 'bin', program),
  };
}
