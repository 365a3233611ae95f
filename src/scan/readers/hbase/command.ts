import { lookalikeAt } from '../../../core/base/expected.ts';
import { attempt, InputError, refusal, syntaxError, type Diagnostic, type Span } from '../../../core/base/finding.ts';
import { checkKeySize } from '../../../core/base/limits.ts';
import { quote } from '../../../core/base/words.ts';
import { bytesOf, EMPTY_KEY, keyOfText, textOf, type Key } from '../../../core/keys/key.ts';
import { between, isSingleKey, prefixRange, singleKey, type RowRange } from '../../../core/ranges/range.ts';
import { hbaseRows, misreadBinary, toBytesBinary } from '../../../text/quoting/hbase.ts';
import { rubyString, writeRubyString } from '../../../text/quoting/ruby.ts';
import { Scanner } from '../../../text/scanner.ts';
import type { TableCommand } from '../../model/commands.ts';
import { CANNOT_TELL } from '../../model/key-conditions.ts';
import { type KeyFilter, residualFilter, type ScannedRows } from '../../model/key-filters.ts';
import type { SourcedRange } from '../../model/ranges.ts';
import { LANGUAGE_FILTERS, namedFilter, parseFilter, patternFilter } from './filter.ts';

const ROW_OPTIONS = ['STARTROW', 'STOPROW', 'STARTKEY', 'ENDKEY', 'ROWPREFIXFILTER'];

export interface WrittenOption extends Span {
  readonly name: string;
  /** Set when it gives a row. */
  readonly row?: Span & { readonly key: Key };
}

/** One `scan` or `get`. Its range is what its rows alone say, before any filter. */
export interface HbaseCommand extends SourcedRange, TableCommand {
  /** The table as written. Null when the command is a method of a table object. */
  readonly table: string | null;
  /** The options that are not about the range, as written. */
  readonly others: readonly string[];
  readonly isReversed: boolean;
  readonly isCount: boolean;
  /** Every option in text order. A get's row goes by the empty name. */
  readonly options: readonly WrittenOption[];
  /** Just past the table. */
  readonly tableEnd: number;
  /** The start and stop rows that a prefix has replaced. */
  readonly dropped: RowRange | null;
  /** `keys` is null when Keyspan cannot evaluate it. */
  readonly filter: (Span & { readonly keys: KeyFilter | null }) | null;
  readonly limit: Span | null;
}

type Parts = Omit<HbaseCommand, 'table' | 'tableName' | 'tableEnd' | 'isCount' | 'from' | 'to'>;

const PLAIN = { isReversed: false, dropped: null, filter: null, limit: null };

export function readCommand(scanner: Scanner, diagnostics: Diagnostic[]): HbaseCommand {
  const { text, at: from } = scanner;
  const receiver = scanner.match(/\w+\./y)?.slice(0, -1);
  const verb = scanner.match(/scan|get|count/y);
  const [isGet, isCount] = [verb === 'get', verb === 'count'];
  const hasBracket = scanner.accept('(');
  const tableFrom = scanner.at;
  const literal = receiver ? undefined : rubyString(scanner);
  const variable = receiver ?? (literal === undefined ? scanner.match(/\w+/y) : undefined);
  if (literal === undefined && !variable) throw scanner.expected('a table name in quotes');
  const table = receiver ? null : text.slice(tableFrom, scanner.taken);
  const tableEnd = scanner.taken;
  const hasMore = receiver !== undefined || scanner.accept(',');
  if (isGet && !hasMore) throw scanner.expected('a comma and a row key');
  const parts = isGet ? getParts(scanner, diagnostics) : scanParts(scanner, hasMore, diagnostics);
  if (hasBracket) scanner.expect(')');
  // Anything more on the line would be part of the command, and must not be dropped.
  if (!scanner.atEnd() && !scanner.sees(';') && !text.slice(scanner.taken, scanner.at).includes('\n'))
    throw scanner.expected('a comma, or the end of the command');
  const { range, kind, others, options, isReversed, dropped, filter, limit } = parts;
  const tableName = variable ?? textOf(literal!) ?? undefined;
  const to = scanner.taken;
  return {
    range,
    kind,
    from,
    to,
    table,
    tableName,
    tableEnd,
    others,
    options,
    isReversed,
    isCount,
    dropped,
    filter,
    limit,
  };
}

function getParts(scanner: Scanner, diagnostics: Diagnostic[]): Parts {
  const from = scanner.at;
  const { key, literal, isBinary } = rowValue(scanner);
  if (key === '') throw refusal('HBase refuses an empty row key', scanner.spanFrom(from));
  if (isBinary) diagnostics.push(...misreadBinary(literal, scanner.spanFrom(from)));
  const row = { ...scanner.spanFrom(from), key };
  const others: string[] = [];
  const range = singleKey(key);
  let filter: Parts['filter'] = null;
  while (scanner.accept(',')) {
    const at = scanner.at;
    others.push(skipValue(scanner));
    const option = /^(?:(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^"'])*?[{,\s])??(['"]?FILTER['"]?\s*=>\s*)/.exec(
      others.at(-1)!,
    );
    if (!option) continue;
    const value = new Scanner(scanner.text, /\s+/y, at + option[0].length);
    const valueFrom = value.at;
    skipValue(value);
    filter = {
      from: valueFrom - option[1]!.length,
      to: value.taken,
      keys: filterIn(scanner.text, valueFrom, value.taken, { range, isReversed: false }),
    };
  }
  return { ...PLAIN, range, kind: 'key', others, filter, options: [{ ...row, name: '', row }] };
}

function scanParts(scanner: Scanner, hasOptions: boolean, diagnostics: Diagnostic[]): Parts {
  const rows = new Map<string, Key>();
  const others: string[] = [];
  const values = new Map<string, Span & { valueFrom: number }>();
  const options: WrittenOption[] = [];
  let isReversed = false;
  const hasBrace = hasOptions && scanner.accept('{');
  for (let hasNext = hasOptions; hasNext && !scanner.sees('}') && !scanner.atEnd(); hasNext = scanner.accept(',')) {
    const from = scanner.at;
    // The constant ENDROW is the string 'STOPROW', and the string 'ENDROW' is no option.
    const name = scanner
      .match(/[A-Z_]+\b|'[A-Z_]+'|"[A-Z_]+"/y)
      ?.replace(/^ENDROW$/, 'STOPROW')
      .replace(/['"]/g, '');
    if (!name) throw scanner.expected('an option in capitals, such as STARTROW');
    scanner.expect('=>');
    const valueFrom = scanner.at;
    if (ROW_OPTIONS.includes(name)) rows.set(name, scanRow(scanner, name));
    else if (name === 'REVERSED') isReversed = flag(scanner);
    else if (name === 'ENDROW') {
      skipValue(scanner);
      const span = scanner.spanFrom(from);
      const fix = { label: 'Write STOPROW', edits: [{ from, to: from + name.length + 2, insert: 'STOPROW' }] };
      diagnostics.push({
        code: 'not-pushed',
        title: 'The shell ignores a quoted “ENDROW”',
        detail: 'Only the constant ENDROW, without quotes, stands for STOPROW.',
        span,
        fix,
      });
    } else if (/^(?:START|STOP|END|ROW_?PREFIX)/.test(name))
      throw refusal(
        `The shell has no option ${quote(name)}`,
        scanner.spanFrom(from),
        `It has ${ROW_OPTIONS.join(', ')}.`,
      );
    else {
      skipValue(scanner);
      others.push(scanner.text.slice(from, scanner.taken));
      values.set(name, { ...scanner.spanFrom(from), valueFrom });
    }
    const key = rows.get(name);
    const to = scanner.taken;
    options.push({ name, from, to, row: key === undefined ? undefined : { from: valueFrom, to, key } });
  }
  if (hasBrace && !scanner.accept('}')) throw scanner.expected('“,” or “}”');
  const bounds = hbaseRows(
    rows.get('STARTROW') ?? rows.get('STARTKEY') ?? EMPTY_KEY,
    rows.get('STOPROW') ?? rows.get('ENDKEY') ?? EMPTY_KEY,
  );
  const prefix = rows.get('ROWPREFIXFILTER');
  const forward = prefix === undefined ? bounds : prefixRange(prefix);
  const [filter, limit] = [values.get('FILTER'), values.get('LIMIT')];
  const range = isReversed && !isSingleKey(forward) ? between(forward.end, true, forward.start, true) : forward;
  return {
    range,
    kind: prefix && !isReversed ? 'prefix' : 'range',
    others,
    options,
    isReversed,
    dropped: prefix !== undefined && !isReversed ? bounds : null,
    filter: filter
      ? {
          from: filter.from,
          to: filter.to,
          keys: filterIn(scanner.text, filter.valueFrom, filter.to, { range, isReversed }),
        }
      : null,
    limit: limit && !/^(?:-|0$)/.test(scanner.text.slice(limit.valueFrom, limit.to)) ? limit : null,
  };
}

/** The other arguments one by one, as a scan's options. A get may have them in braces, or name its columns bare. */
export function otherOptionsOf({ kind, others }: HbaseCommand): readonly string[] {
  if (kind !== 'key') return others;
  const items = others.flatMap((argument) => (/^[{[]/.test(argument) ? itemsIn(argument.slice(1, -1)) : argument));
  const columns = items.filter((item) => !/^['"]?\w+['"]?\s*=>/.test(item));
  const options = items.filter((item) => !columns.includes(item));
  return columns.length > 0 ? [`COLUMNS => [${columns.join(', ')}]`, ...options] : options;
}

function itemsIn(list: string): string[] {
  const scanner = new Scanner(list, /\s+|#[^\n]*/y);
  const items: string[] = [];
  for (let hasNext = true; hasNext && !scanner.atEnd(); hasNext = scanner.accept(',')) items.push(skipValue(scanner));
  return items;
}

function flag(scanner: Scanner): boolean {
  const word = scanner.match(/(?:true|false)\b/y);
  if (!word) throw scanner.expected('true or false');
  return word === 'true';
}

/** A filter string, or one filter object that is made of literals. */
function filterIn(text: string, from: number, to: number, rows: ScannedRows): KeyFilter | null {
  const scanner = new Scanner(text.slice(from, to), /\s+/y);
  const source = attempt([], () => rubyString(scanner));
  if (source !== undefined && scanner.atEnd()) {
    const errors: Diagnostic[] = [];
    const filter = attempt(errors, () => parseFilter(source, rows));
    if (!filter) throw new InputError({ ...errors[0]!, title: `In FILTER: ${errors[0]!.title}`, span: { from, to } });
    return filter;
  }
  const name = /\b(\w+)\.new/.exec(scanner.match(/[\w.:]+\.new\b/y) ?? '')?.[1];
  const isPattern = /(?:Substring|RegexString)Comparator/.test(scanner.text);
  if (!name || !LANGUAGE_FILTERS.includes(name) || (name === 'RowFilter' && !isPattern)) return null;
  if (name === 'RowFilter') return patternObject(scanner);
  if (!/^(?:Prefix|InclusiveStop)Filter$/.test(name)) return namedFilter(name, undefined, rows);
  const key = scanner.accept('(') ? attempt([], () => rowValue(scanner).key) : undefined;
  return key !== undefined && scanner.accept(')') && scanner.atEnd() ? namedFilter(name, key, rows) : null;
}

/** The arguments of `RowFilter.new`: an operator, and a comparator that is made of one literal. */
function patternObject(scanner: Scanner): KeyFilter {
  const operator = /\b(NOT_)?EQUAL\b/.exec(scanner.match(/\([^,]{1,200},/y) ?? '');
  const comparator = scanner.match(/[\w.:]{0,200}?(?:Substring|RegexString)Comparator\.new\(/y);
  const source = operator && comparator ? attempt([], () => rubyString(scanner)) : undefined;
  if (source === undefined || !scanner.match(/\)\s*\)/y) || !scanner.atEnd()) return residualFilter(CANNOT_TELL);
  return patternFilter(
    operator![1] ? '!=' : '=',
    comparator!.includes('Substring') ? 'substring' : 'java',
    textOf(source),
  );
}

/** The shell calls a method of strings on these. */
function scanRow(scanner: Scanner, name: string): Key {
  const from = scanner.at;
  const { key, isString } = rowValue(scanner);
  if (isString) return key;
  const span = scanner.spanFrom(from);
  const fix = { label: 'Write it as a string', edits: [{ ...span, insert: writeRubyString(key) }] };
  throw refusal(
    `The shell takes only a string for ${name}`,
    span,
    'It fails on a number or a byte array. Write bytes as “"\\x80"”.',
    fix,
  );
}

interface RowValue {
  readonly key: Key;
  readonly literal: Key;
  readonly isString: boolean;
  /** Whether it went through `toBytesBinary`. */
  readonly isBinary: boolean;
}

function rowValue(scanner: Scanner): RowValue {
  const { text, at: from } = scanner;
  const wrapper = scanner.match(/(?:[\w.:]+[.:])?Bytes\.toBytes(?:Binary)?\((?=\s*['"])/y);
  const digits = wrapper ? undefined : scanner.match(/(?:0|[1-9]\d*)\b/y);
  const literal = digits === undefined ? rubyString(scanner) : keyOfText(digits);
  const method = scanner.match(/\.(?:to_java_bytes|b)\b/y);
  if (literal === undefined || (wrapper && !scanner.accept(')')) || scanner.sees(/[+.%*]/y)) {
    const found = /^[^,}\n]*/.exec(text.slice(from, from + 80))![0].trim();
    const detail = 'Keyspan does not run Ruby. Put the value in its place.';
    const title = `Expected a string literal, but found ${found ? quote(found) : 'none'}`;
    throw lookalikeAt(text, from) ?? syntaxError(title, { from, to: from + found.length }, detail);
  }
  checkKeySize(literal.length, scanner.spanFrom(from));
  const isBinary = wrapper?.includes('Binary') ?? false;
  // A Java string cannot hold bytes that are not UTF-8.
  const asJava =
    wrapper && !isBinary ? keyOfText(new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytesOf(literal))) : literal;
  const isString = !wrapper && digits === undefined && method !== '.to_java_bytes';
  return { key: isBinary ? toBytesBinary(literal) : asJava, literal, isString, isBinary };
}

/** Passes over any Ruby value, and returns its text. */
function skipValue(scanner: Scanner): string {
  const { text, at: from } = scanner;
  for (let depth = 0; !scanner.atEnd();) {
    const isOver =
      scanner.sees(/[,;})\]]/y) || (scanner.at > from && text.slice(scanner.taken, scanner.at).includes('\n'));
    if (depth === 0 && isOver) break;
    if (scanner.sees(/['"]/y)) scanner.quoted();
    else {
      const piece = scanner.match(/\w+|[^]/y)!;
      if ('{[('.includes(piece)) depth++;
      else if ('}])'.includes(piece)) depth--;
    }
  }
  if (scanner.at === from) throw scanner.expected('a value');
  return text.slice(from, scanner.taken);
}
