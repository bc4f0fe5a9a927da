import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { type Operator, operatorSchema } from '#contracts';
import { OperatorFileError, type OperatorFileFault } from './operator-file-error.js';
import { YamlFile } from './yaml-file.js';

const MAX_MEGABYTES = 2;
export const MAX_OPERATOR_FILE_BYTES = MAX_MEGABYTES * 1024 * 1024;

/** Reads an operator file, or throws an `OperatorFileError` that lists its faults by line. */
export function parseOperatorFile(file: Uint8Array | string): Operator {
  const yaml = new YamlFile(textOf(file));
  let result = operatorSchema.safeParse(yaml.toJson(), { error: plainMessage });
  const numbersAsText = result.error?.issues.filter(
    (issue) =>
      issue.code === 'invalid_type' && issue.expected === 'string' && yaml.readAsText(issue.path),
  );
  if (numbersAsText?.length)
    result = operatorSchema.safeParse(yaml.toJson(), { error: plainMessage });
  if (result.success) return result.data;
  throw new OperatorFileError(result.error.issues.flatMap((issue) => faultsOf(issue, yaml)));
}

function textOf(file: Uint8Array | string): string {
  if (Buffer.byteLength(file) > MAX_OPERATOR_FILE_BYTES) {
    throw new OperatorFileError([{ cause: `It is larger than ${MAX_MEGABYTES} MB` }]);
  }
  const bytes = Buffer.from(file);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new OperatorFileError([
      { cause: 'It is not UTF-8 text. Save it with the encoding UTF-8' },
    ]);
  }
  return new TextDecoder().decode(bytes);
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  object: 'settings written as "name: value", with a space after the colon',
  record: 'entries written as "name: value", with a space after the colon',
  array: 'a list, such as [one, two]',
  string: 'text',
  number: 'a plain number, such as 1234.5',
  int: 'a whole number',
  boolean: 'true or false',
};

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_key') return issue.issues[0]?.message;
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.input === undefined) return 'This setting is required';
  const expected = `Expected ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  if (issue.input === null) return `${expected}, but it is empty`;
  if (typeof issue.input === 'object') return expected;
  return `${expected}, but found ${JSON.stringify(issue.input).slice(0, 60)}`;
}

function faultsOf(issue: z.core.$ZodIssue, yaml: YamlFile): OperatorFileFault[] {
  const fault = (path: PropertyKey[], message: string): OperatorFileFault => ({
    line: yaml.lineOf(path),
    cause: path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message,
  });
  return issue.code === 'unrecognized_keys'
    ? issue.keys.map((key) => fault([...issue.path, key], 'There is no such setting'))
    : [fault(issue.path, issue.message)];
}
