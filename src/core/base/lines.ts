import { type Diagnostic, InputError, type Span, syntaxError } from './finding.ts';
import { checkTextSize } from './limits.ts';
import { firstWhere } from './search.ts';
import { WHY_WITHHELD, WITHHELD_MARK } from './withheld.ts';
import { count } from './words.ts';

export interface Line extends Span {
  readonly text: string;
}

/** All spans point into text in this form, which is also what the editor holds. */
export function normaliseText(text: string): string {
  const bare = text.startsWith('\ufeff') ? text.slice(1) : text;
  return bare.includes('\r') ? bare.replace(/\r\n?/g, '\n') : bare;
}

export function* linesOf(text: string): Generator<Line> {
  for (let from = 0; from < text.length;) {
    const line = lineFrom(text, from);
    yield line;
    from = line.to + 1;
  }
}

export function lineFrom(text: string, from: number): Line {
  const lineBreak = text.indexOf('\n', from);
  const to = lineBreak < 0 ? text.length : lineBreak;
  return { text: text.slice(from, to), from, to };
}

export function lineAround(text: string, offset: number): Line {
  return lineFrom(text, offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1);
}

export function trimLine(line: Line): Line {
  let from = 0;
  let to = line.text.length;
  while (from < to && isBlank(line.text.charCodeAt(from))) from++;
  while (to > from && isBlank(line.text.charCodeAt(to - 1))) to--;
  if (to - from === line.text.length) return line;
  return { text: line.text.slice(from, to), from: line.from + from, to: line.from + to };
}

function isBlank(code: number): boolean {
  return code === 0x20 || code === 0x09;
}

/** Turns offsets into lines and columns, both counted from 1. */
export class LineIndex {
  readonly text: string;
  private readonly starts = [0];
  private hasAll = false;

  constructor(text: string) {
    this.text = text;
  }

  placeOf(offset: number): { line: number; column: number } {
    const starts = this.startsPast(offset);
    const line = firstWhere(0, starts.length, (index) => starts[index]! > offset);
    return { line, column: offset - starts[line - 1]! + 1 };
  }

  lineOf(offset: number): number {
    return this.placeOf(offset).line;
  }

  /** The end of the text for a line that it does not have. */
  startOf(line: number): number {
    return this.startsPast(Infinity)[line - 1] ?? this.text.length;
  }

  /** Only as far as is needed, since most findings in a long text are near its top. */
  private startsPast(offset: number): readonly number[] {
    const { starts, text } = this;
    for (let last = starts.at(-1)!; !this.hasAll && last <= offset;) {
      last = text.indexOf('\n', last) + 1;
      if (last === 0) this.hasAll = true;
      else starts.push(last);
    }
    return starts;
  }
}

export function skippedLines(skipped: readonly Span[], why: string): Diagnostic[] {
  const [first] = skipped;
  if (!first) return [];
  const title = `${count(skipped.length, 'line')} ${skipped.length === 1 ? 'was' : 'were'} not used`;
  // The line is not quoted: it may hold a secret, and findings are passed on in summaries and CI logs.
  return [{ code: 'skipped-lines', title, detail: why, span: { from: first.from, to: first.to }, skipped }];
}

/** The lines with text on them that no span touches. `used` is in text order. */
export function linesOutside(text: string, used: readonly Span[]): Span[] {
  const outside: Span[] = [];
  let next = 0;
  for (const line of linesOf(text)) {
    while (next < used.length && used[next]!.to <= line.from) next++;
    const touched = next < used.length && used[next]!.from < line.to;
    if (!touched && line.text.trim() !== '') outside.push({ from: line.from, to: line.to });
  }
  return outside;
}

export function checkedText(paste: string): string {
  if (typeof paste !== 'string')
    throw syntaxError(`Expected text, but found ${paste === null ? 'null' : typeof paste}`);
  checkTextSize(paste);
  if (paste === WITHHELD_MARK)
    throw new InputError({
      code: 'needs-value',
      title: 'This text could not be read, and was withheld',
      detail: WHY_WITHHELD,
    });
  return normaliseText(paste);
}

/** A copy that does not keep the text it was sliced from alive. */
export function detached(text: string): string {
  return [text.slice(0, 1), text.slice(1)].join('');
}
