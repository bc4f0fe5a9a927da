import which from 'which';

/** A tool, and what we want it for, in words that follow "needed to". */
export interface Need {
  readonly tool: string;
  readonly purpose: string;
}

/** Where something will come from, and the tools that it takes to get and run it. */
export interface Source<Found> {
  readonly needs: readonly Need[];
  obtain(onProgress: OnProgress): Promise<Found>;
}

export type OnProgress = (message: string) => void;

/** The first of these programs that is on PATH. */
export function findOnPath(...names: readonly string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}

export function alreadyHere<Found>(found: Found): Source<Found> {
  return { needs: [], obtain: () => Promise.resolve(found) };
}

/** Names every missing tool at once. */
export function requireTools(needs: readonly Need[]): void {
  const lines = needs
    .filter(({ tool }) => findOnPath(tool) === undefined)
    .map(({ tool, purpose }) => `${tool} is not on PATH. It is needed to ${purpose}.`);
  if (lines.length > 0) throw new Error(lines.join('\n'));
}
