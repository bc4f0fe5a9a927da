import { DataFolder, type Purpose } from '#stack';

/** Each purpose has its own, so that trying the demo never stands in the way of real use. */
export function defaultFolder({ kind, demo }: Purpose): string {
  return `.railhead/${kind}${demo ? '-demo' : ''}`;
}

/** The installation that a command without --data means. One that sets up never means a demo. */
export async function impliedFolder(setsUp: boolean): Promise<string> {
  const used: string[] = [];
  for (const kind of ['standalone', 'stack'] as const) {
    for (const demo of setsUp ? [false] : [false, true]) {
      const path = defaultFolder({ kind, demo });
      if (await new DataFolder(path).installation()) used.push(path);
    }
  }
  if (used.length > 1) throw new Error(`Say which installation with --data: ${used.join(' or ')}`);
  const path = used[0] ?? defaultFolder({ kind: 'standalone', demo: false });
  console.error(`Using ${path}`);
  return path;
}
