import type { Plugin } from 'rolldown';

/** A change to the text of one built file. */
export interface Patch {
  file: string;
  from: string;
  to: string;
}

/** Makes the change as the file is loaded into the bundle, and fails if it finds no place for it. */
export function patchWith({ file, from, to }: Patch): Plugin {
  let isMade = false;
  return {
    name: 'plant',
    transform: {
      filter: { id: `**/${file}`, code: from },
      handler: (code) => {
        isMade = true;
        return code.replace(from, to);
      },
    },
    buildEnd: () => {
      if (!isMade) throw new Error(`The bug cannot be planted: ${file} no longer has ${from}`);
    },
  };
}
