import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import Papa from 'papaparse';
import { FeedError } from './feed-error.js';
import { FEED_LIMITS } from './limits.js';

const SLICE_LENGTH = 64 * 1024;
const LINES_ABOVE_HEADER = 50;
const SEPARATORS = [',', ';', '\t', '|'];
const ENCODINGS_BY_FIRST_BYTE: Record<number, string> = { 0xff: 'utf-16le', 0xfe: 'utf-16be' };

interface Header {
  columns: string[];
  separator: string;
  line: number;
  /** Where the rows start in the text. */
  end: number;
}

function decode(file: string, bytes: Uint8Array): string {
  const encoding = ENCODINGS_BY_FIRST_BYTE[bytes[0] ?? 0] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw new FeedError(`${file} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}

function columnName(cell: string): string {
  const words = cell.normalize('NFKC').replace(/([a-z])([A-Z])/g, '$1 $2');
  return (words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('_');
}

/** The header is the first line that names the required columns, with whichever separator. */
function findHeader(file: string, text: string, required: readonly string[]): Header {
  let missing = required;
  let end = 0;
  const lines = text.slice(0, FEED_LIMITS.rowLength).split('\n', LINES_ABOVE_HEADER);
  for (const [above, line] of lines.entries()) {
    end += line.length + 1;
    for (const separator of SEPARATORS) {
      const columns = line.split(separator).map(columnName);
      const absent = required.filter((column) => !columns.includes(column));
      if (absent.length === 0) return { columns, separator, line: above + 1, end };
      if (absent.length < missing.length) missing = absent;
    }
  }
  throw new FeedError(`${file} has no column named ${missing.join(' or ')}.`);
}

function positionsOf(file: string, columns: string[]): Map<string, number> {
  const positions = new Map<string, number>();
  for (const [position, column] of columns.entries()) {
    if (positions.has(column)) throw new FeedError(`${file} has two columns named ${column}.`);
    if (column) positions.set(column, position);
  }
  return positions;
}

function linesIn(cells: string[]): number {
  let lines = 1;
  for (const cell of cells) if (cell.includes('\n')) lines += cell.split('\n').length - 1;
  return lines;
}

export interface CsvRow {
  line: number;
  cells: string[];
  columns: Map<string, number>;
  width: number;
}

/** Visits each row that isn't empty, a slice at a time so that a server stays responsive. */
export async function readCsv(
  file: string,
  bytes: Uint8Array,
  required: readonly string[],
  visit: (row: CsvRow) => void,
): Promise<void> {
  const text = decode(file, bytes);
  if (text.trim() === '') return;
  const header = findHeader(file, text, required);
  const columns = positionsOf(file, header.columns);
  let line = header.line + 1;
  let unread = header.end;

  async function* slices(): AsyncGenerator<string> {
    while (unread < text.length) {
      unread += SLICE_LENGTH;
      yield text.slice(unread - SLICE_LENGTH, unread);
      await setImmediate();
    }
  }

  function refuse(reason: string): never {
    throw new FeedError(`${file}, line ${line}: ${reason}.`);
  }

  function visitRows({ data, errors, meta }: Papa.ParseResult<string[]>): void {
    for (const [position, cells] of data.entries()) {
      if (position === errors[0]?.row) refuse('a quotation mark is misplaced or never closed');
      if (line > FEED_LIMITS.rowsInTable)
        refuse(`over the limit of ${FEED_LIMITS.rowsInTable} rows`);
      if (cells.some((cell) => cell.trim() !== '')) {
        visit({ line, cells, columns, width: header.columns.length });
      }
      line += linesIn(cells);
    }
    if (unread - header.end - meta.cursor > FEED_LIMITS.rowLength + SLICE_LENGTH) {
      refuse(
        `the row is longer than ${FEED_LIMITS.rowLength} characters, or a quote is never closed`,
      );
    }
  }

  const input = Readable.from(slices(), { highWaterMark: 0 });
  await new Promise((complete, error) => {
    Papa.parse<string[]>(input, {
      delimiter: header.separator,
      newline: '\n',
      chunk: visitRows,
      complete,
      error,
    });
  }).finally(() => input.destroy());
}
