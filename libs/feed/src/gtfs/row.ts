import { parseDay } from '#timetable';
import { IANAZone } from 'luxon';
import type { CsvRow } from './csv.js';
import { RowFault } from './feed-error.js';
import { FEED_LIMITS } from './limits.js';

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?\d+,\d+$/;
const COULD_BE_THOUSANDS = /^[1-9]\d{0,2},\d{3}$/;
const TIME = /^(\d+):([0-5]?\d)(?::([0-5]?\d)(?:\.0+)?)? ?(?:([ap])\.?m\.?)?$/i;
const COMPACT_DATE = /^(\d{4})(\d\d)(\d\d)(?:\.0+)?$/;
const YEAR_FIRST_DATE = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[ T]0?0:00(?::00)?)?$/;
const FLAGS = new Map([
  ['0', false],
  ['false', false],
  ['1', true],
  ['true', true],
]);

const canonicalZones = new Map<string, string>();

/** A row of a table. Each reader gives `undefined` for a blank, and throws a fault for nonsense. */
export class Row {
  constructor(private readonly row: CsvRow) {}

  get line(): number {
    return this.row.line;
  }

  checkWidth(): void {
    const { cells, width } = this.row;
    if (cells.length > width && cells.slice(width).some((cell) => cell.trim() !== '')) {
      throw new RowFault('it has more cells than the header; quote any cell with a separator');
    }
  }

  /** Words for people to read. */
  text(column: string): string | undefined {
    const words = this.cell(column)?.normalize('NFC');
    return words?.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  }

  /** An id, a code or a figure, in which full-width forms mean the ordinary ones. */
  id(column: string): string | undefined {
    const id = this.cell(column)?.normalize('NFKC');
    return id && /\p{Cc}/u.test(id) ? this.refuse(column, 'has a control character') : id;
  }

  /** Refuses a blank: `row.id('stop_id') ?? row.missing('stop_id')`. */
  missing(column: string): never {
    throw new RowFault(`${column} is empty`);
  }

  requiredId(column: string): string {
    return this.id(column) ?? this.missing(column);
  }

  /** What an id refers to in another table. */
  reference<Item>(column: string, items: Map<string, Item>, file: string): Item {
    const item = items.get(this.requiredId(column));
    return item ?? this.refuse(column, `is not in ${file}, or was skipped there`);
  }

  /** A number as written, with a point for a decimal comma. */
  decimal(column: string): string | undefined {
    const figure = this.id(column)?.replace('−', '-');
    if (figure === undefined || DECIMAL.test(figure)) return figure;
    if (DECIMAL_COMMA.test(figure) && !COULD_BE_THOUSANDS.test(figure)) {
      return figure.replace(',', '.');
    }
    return this.refuse(column, 'is not a plain number, such as 1234.5');
  }

  number(column: string, least: number, most: number): number | undefined {
    const figure = this.decimal(column);
    if (figure === undefined) return undefined;
    const value = Number(figure);
    if (value >= least && value <= most) return value;
    return this.refuse(column, `is not between ${least} and ${most}`);
  }

  integer(column: string, least: number, most = Number.MAX_SAFE_INTEGER): number | undefined {
    const value = this.number(column, least, most);
    if (value === undefined || Number.isInteger(value)) return value;
    return this.refuse(column, 'is not a whole number');
  }

  flag(column: string): boolean {
    return FLAGS.get(this.id(column)?.toLowerCase() ?? '0') ?? this.integer(column, 0, 1) === 1;
  }

  /** Seconds into the service date. */
  time(column: string): number | undefined {
    const time = this.id(column);
    if (time === undefined) return undefined;
    const [, hour, minute, second = 0, half] = TIME.exec(time) ?? [];
    if (hour === undefined || Number(hour) > (half ? 12 : FEED_LIMITS.tripHours)) {
      return this.refuse(column, `is not a time from 00:00:00 to ${FEED_LIMITS.tripHours}:00:00`);
    }
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
    return hours * 3600 + Number(minute) * 60 + Number(second);
  }

  /** Days since 1970-01-01. The year must come first: 01/02/2027 could be either of two dates. */
  day(column: string): number {
    const date = this.requiredId(column);
    const [, ...parts] = COMPACT_DATE.exec(date) ?? YEAR_FIRST_DATE.exec(date) ?? [];
    const iso = parts.map((part) => part.padStart(2, '0')).join('-');
    // Feeds write "since always" as 1900 or the like. 15032027 is no such date: it has a month 20.
    const day = Date.parse(`${iso}T00:00Z`) < 0 ? 0 : parseDay(iso);
    return day ?? this.refuse(column, 'is not a date written year first, such as 20270131');
  }

  timeZone(column: string): string | undefined {
    const written = this.id(column)?.toLowerCase();
    if (written === undefined) return undefined;
    let zone = canonicalZones.get(written);
    if (zone === undefined) {
      if (!IANAZone.isValidZone(written)) {
        this.refuse(column, 'is not the name of a time zone, such as Europe/Paris');
      }
      zone = new Intl.DateTimeFormat('en', { timeZone: written }).resolvedOptions().timeZone;
      canonicalZones.set(written, zone);
    }
    return zone;
  }

  refuse(column: string, problem: string): never {
    throw new RowFault(`${column} ${JSON.stringify(this.cell(column))} ${problem}`);
  }

  private cell(column: string): string | undefined {
    const position = this.row.columns.get(column);
    const cell = position === undefined ? undefined : this.row.cells[position]?.trim();
    if (!cell) return undefined;
    if (cell.length > FEED_LIMITS.cellLength) {
      throw new RowFault(`${column} is over ${FEED_LIMITS.cellLength} characters long`);
    }
    // The parser leaves the quotation marks on a cell that has a space before them.
    return cell.startsWith('"') && cell.endsWith('"') ? cell.slice(1, -1) || undefined : cell;
  }
}
