import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument,
  Parser,
  visit,
} from 'yaml';
import { OperatorFileError, type OperatorFileFault } from './operator-file-error.js';

const MAX_ALIASES = 100;
const MAX_DEPTH = 32;
const MAX_TOKENS = 400_000;

type Path = readonly PropertyKey[];

/** Stops at the first sign of a file that would take long to build a document from. */
function refuseUnwieldy(text: string): void {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const parser = new Parser(lines.addNewLine);
  const refusal = (cause: string): OperatorFileError =>
    new OperatorFileError([{ line: lines.linePos(parser.offset).line, cause }]);
  let tokens = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error') throw refusal(token.message);
    }
    if (parser.stack.length > MAX_DEPTH) throw refusal('The file is nested too deeply');
    tokens += 1;
    if (tokens > MAX_TOKENS) throw refusal(`A file has at most ${MAX_TOKENS} YAML tokens`);
  }
}

/** A YAML document that knows the line of each value. */
export class YamlFile {
  readonly #lines = new LineCounter();
  readonly #document: Document;
  readonly #entries = new Map<unknown, Map<string, { key: unknown; value: unknown }>>();

  constructor(typed: string) {
    // The library takes neither a lone CR for a line end nor a no-break space for a space.
    const text = typed.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
    refuseUnwieldy(text);
    this.#document = parseDocument(text, {
      lineCounter: this.#lines,
      // Under YAML 1.1, 12:45 would be the number 765 and Norway's NO would be false.
      schema: 'core',
      merge: true,
      stringKeys: true,
      // The library's check takes quadratic time, and a fare table has many keys.
      uniqueKeys: false,
      prettyErrors: false,
    });
    const errors = this.#document.errors.map(({ pos, message }) => ({
      line: this.#lines.linePos(pos[0]).line,
      cause: message,
    }));
    const faults = errors.length > 0 ? errors : this.#index();
    if (faults.length > 0) throw new OperatorFileError(faults);
  }

  toJson(): unknown {
    try {
      return this.#document.toJS({ maxAliasCount: MAX_ALIASES });
    } catch (error) {
      throw new OperatorFileError([
        { cause: error instanceof Error ? error.message : String(error) },
      ]);
    }
  }

  /** The line of the value at a path, or of the nearest thing around it. */
  lineOf(path: Path): number | undefined {
    return this.#lineOfNode(this.#follow(path).marker);
  }

  /** Reads a value that YAML took for a number, such as the train 007, as the text it was typed as. */
  readAsText(path: Path): boolean {
    const { node } = this.#follow(path);
    if (!isScalar(node) || typeof node.value !== 'number') return false;
    node.value = node.source;
    return true;
  }

  #index(): OperatorFileFault[] {
    const faults: OperatorFileFault[] = [];
    const refuse = (node: unknown, cause: string): void => {
      faults.push({ line: this.#lineOfNode(node), cause });
    };
    const anchors = new Set<string | undefined>();
    let aliases = 0;
    visit(this.#document, {
      Value: (_, node) => {
        anchors.add(node.anchor);
        if (!isMap(node)) return;
        const entries = new Map<string, (typeof node.items)[number]>();
        for (const pair of node.items) {
          const key = String(pair.key);
          if (entries.has(key)) refuse(pair.key, `"${key}" is given twice`);
          entries.set(key, pair);
        }
        this.#entries.set(node, entries);
      },
      Alias: (_, alias) => {
        if (!anchors.has(alias.source)) refuse(alias, 'Put quotes around text that starts with *');
        aliases += 1;
        if (aliases === MAX_ALIASES + 1) refuse(alias, `A file has at most ${MAX_ALIASES} aliases`);
      },
    });
    return faults;
  }

  #follow(path: Path): { node: unknown; marker: unknown } {
    let node: unknown = this.#document.contents;
    let marker = node;
    for (const step of path) {
      const entry = isMap(node) ? this.#entries.get(node)?.get(String(step)) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : entry?.value;
      marker = entry?.key ?? node ?? marker;
    }
    return { node, marker };
  }

  #lineOfNode(node: unknown): number | undefined {
    return isNode(node) && node.range ? this.#lines.linePos(node.range[0]).line : undefined;
  }
}
