import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { MAX_OPERATOR_FILE_BYTES } from '#contracts';
import { OperatorFileError } from './operator-file-error.js';
import { operatorFileText, parseOperatorFile } from './parse-operator-file.js';

/** The text of an operator file on disk, once it is known to parse. */
export async function loadOperatorFile(path: string): Promise<string> {
  // `end` is inclusive, and one byte past the limit is enough to refuse the file.
  const bytes = await buffer(createReadStream(path, { end: MAX_OPERATOR_FILE_BYTES })).catch(
    (error: unknown) => {
      const { code, message } = error as NodeJS.ErrnoException;
      const cause = code === 'ENOENT' ? `There is no file ${path}` : `${path}: ${message}`;
      throw new OperatorFileError([{ cause }]);
    },
  );
  const text = operatorFileText(bytes);
  parseOperatorFile(text);
  return text;
}
