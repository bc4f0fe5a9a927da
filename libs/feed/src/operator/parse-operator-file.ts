import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { MAX_OPERATOR_FILE_BYTES, type Operator, operatorSchema } from '#contracts';
import { MEGABYTE } from '../gtfs/limits.js';
import { OperatorFileError, type OperatorFileFault } from './operator-file-error.js';
import { YamlFile } from './yaml-file.js';

interface Fault {
  path: PropertyKey[];
  message: string;
}

/** Reads an operator file, or throws an `OperatorFileError` that lists its faults by line. */
export function parseOperatorFile(file: Uint8Array | string): Operator {
  const yaml = new YamlFile(operatorFileText(file));
  let result = operatorSchema.safeParse(yaml.toJson(), { error: plainMessage });
  const numbersAsText = result.error?.issues.filter(
    (issue) =>
      issue.code === 'invalid_type' && issue.expected === 'string' && yaml.readAsText(issue.path),
  );
  if (numbersAsText?.length)
    result = operatorSchema.safeParse(yaml.toJson(), { error: plainMessage });
  if (result.success) return result.data;
  throw new OperatorFileError(
    result.error.issues.flatMap(faultsOf).map((fault) => locate(fault, yaml)),
  );
}

/** The error for faults that were found in a file after it parsed. */
export function errorAt(file: string, faults: Fault[]): OperatorFileError {
  const yaml = new YamlFile(file);
  return new OperatorFileError(faults.map((fault) => locate(fault, yaml)));
}

export function operatorFileText(file: Uint8Array | string): string {
  if (Buffer.byteLength(file) > MAX_OPERATOR_FILE_BYTES) {
    throw new OperatorFileError([
      { cause: `It is larger than ${MAX_OPERATOR_FILE_BYTES / MEGABYTE} MB` },
    ]);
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

function faultsOf(issue: z.core.$ZodIssue): Fault[] {
  return issue.code === 'unrecognized_keys'
    ? issue.keys.map((key) => ({ path: [...issue.path, key], message: 'There is no such setting' }))
    : [issue];
}

function locate({ path, message }: Fault, yaml: YamlFile): OperatorFileFault {
  return {
    line: yaml.lineOf(path),
    cause: path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message,
  };
}
