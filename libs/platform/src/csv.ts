import Papa from 'papaparse';

// The library's own pattern misses a formula that has a line break in it.
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

/** CSV that a spreadsheet opens as text, whatever users typed into it. */
export function spreadsheetCsv(header: string[], lines: (string | null)[][]): string {
  // Without the mark, a spreadsheet reads names in the computer's own encoding.
  return `${Papa.BYTE_ORDER_MARK}${Papa.unparse([header, ...lines], { escapeFormulae: FORMULA })}\r\n`;
}
