import type { FeedProgress } from '#contracts';

/** Writes a line for each file to stderr, which leaves stdout to the report. */
export function showProgress(): (progress: FeedProgress) => void {
  let shown: string | undefined;
  return ({ file, fraction }) => {
    if (file !== shown) console.error(`Reading ${file} (${Math.round(fraction * 100)}%)`);
    shown = file;
  };
}
