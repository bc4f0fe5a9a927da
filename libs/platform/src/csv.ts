import { setImmediate as nextTurn } from 'node:timers/promises';
import Papa from 'papaparse';

// The library's own pattern misses a formula that has a line break in it.
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

/** A few milliseconds' work, after which other requests have their turn. */
const LINES_AT_ONCE = 500;

/** CSV that a spreadsheet opens as text, whatever users typed into it. */
export async function spreadsheetCsv(
  header: string[],
  lines: (string | null)[][],
): Promise<string> {
  const all = [header, ...lines];
  // Without the mark, a spreadsheet reads names in the computer's own encoding.
  let text: string = Papa.BYTE_ORDER_MARK;
  for (let start = 0; start < all.length; start += LINES_AT_ONCE) {
    const some = all.slice(start, start + LINES_AT_ONCE);
    text += `${Papa.unparse(some, { escapeFormulae: FORMULA })}\r\n`;
    await nextTurn();
  }
  return text;
}
