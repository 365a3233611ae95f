import type { Span } from '../core/base/finding.ts';
import { linesOf, type Line } from '../core/base/lines.ts';
import { WITHHELD_MARK } from '../core/base/withheld.ts';
import { headOf } from './noise.ts';

/*
 * On a terminal of width W the shell prints two columns, W/4 and W - W/4 - 2 wide. Each wraps on its own, even inside an
 * escape, with no mark:
 *
 *   ROW                   COLUMN+CELL
 *    dev\x00\x00\x00\x00\ column=m:n, timestamp=2026-03-04T05:06:07.089, value=\x00\
 *    x00\x00\x00*#2026    x00\x00\x00\x00\x00\x01\x00
 *
 * Off a terminal nothing wraps or is padded.
 */

const HEADER = /^(\s*)((?:ROW(?=\s+COLUMN\+CELL)|COLUMN(?=\s+CELL))\s+)\S+\s*$/;

/** What the shell prints besides rows: a row count, a timing, a prompt, an echoed command or a return value. */
const CHATTER =
  /^(?:\s*\d+ row\(s\)(?: in [\d.]+ seconds)?\s*$|\s*Took [\d.]+ seconds|\s*hbase(?:[\w():]*:\d+[>*]|[\w()]*>)|(?:scan|get)[ (]['"]|[^\n]{0,80}\b(?:echo|printf) .*\bhbase shell|=> )/;

const RECORD_START = /(?:^| )(?=column=[^:]*:|timestamp=\d)/;

/** The narrowest first column that a terminal gives; a header with less was printed off one. */
const NARROWEST_COLUMN = 8;
const SNIFFED_LINES = 50;

/** The lines of one command's output. */
export interface OutputBlock {
  readonly lines: Line[];
  /** It is squeezed when a web page or a chat tool has taken out the spaces that made the columns. */
  readonly header: { readonly indent: number; readonly offset: number; readonly isSqueezed: boolean } | null;
  /** What the shell says under it, as in `3 row(s)`. */
  rowCount?: Span & { readonly rows: number };
  /** The line before it that is no output, which is usually its command. */
  readonly command: string;
}

export interface OutputEntry extends Span {
  readonly left: string;
  readonly right: string;
  /** Where the second column starts in each of its lines, if it may be wrapped. */
  readonly offset?: number;
  /** Whether spaces at the end of either column could not be told from padding. */
  readonly isPadded?: true;
  /** Set when the line after it is out of the columns, and may have held its rest. */
  readonly mayBeCut?: boolean;
}

/** Where the second column starts, if the output is padded or wrapped. */
function secondColumnOf({ lines, header }: OutputBlock): number | undefined {
  const head = lines.slice(0, SNIFFED_LINES);
  const starts = head.flatMap(({ text }) => (RECORD_START.test(text) ? [text.search(RECORD_START) + 1] : []));
  if (header) {
    const column = header.indent + header.offset;
    const isOnTerminal = header.offset > NARROWEST_COLUMN + 1;
    return isOnTerminal && (starts.length === 0 || starts.includes(column)) ? column : undefined;
  }
  const [first = 0] = starts;
  const isPadded = head.some(({ text }) => text.startsWith('  ', first - 2));
  const isWrapped = starts.length < head.length;
  return first > NARROWEST_COLUMN && (isPadded || (isWrapped && starts.every((start) => start === first)))
    ? first
    : undefined;
}

const ENTITY = /&(?:amp|lt|gt|quot|#39);/g;
const ENTITIES: Readonly<Record<string, string>> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&#39;': "'",
};

/** A web page's entities stretch a line. They are undone only if that shows, since a cell may hold such text itself. */
function withoutEntities(block: OutputBlock): OutputBlock {
  const { lines, header } = block;
  if (!header || header.offset <= NARROWEST_COLUMN + 1) return block;
  const column = header.indent + header.offset;
  const widest = column + 3 * (header.offset - 2) + 1;
  const isStretched = ({ text }: Line): boolean =>
    text.search(ENTITY) >= 0 &&
    (text.length > widest || (text[column - 1] ?? ' ') !== ' ' || text.search(RECORD_START) + 1 > column);
  if (!lines.some(isStretched)) return block;
  return {
    ...block,
    lines: lines.map((line) => ({ ...line, text: line.text.replace(ENTITY, (entity) => ENTITIES[entity]!) })),
  };
}

export function entriesOf(printed: OutputBlock): OutputEntry[] {
  const block = withoutEntities(printed);
  const { header } = block;
  const offset = secondColumnOf(block);
  if (offset !== undefined) return wrappedEntries(block.lines, (header?.indent ?? 0) + 1, offset);
  return block.lines.map(({ text, from, to }, at) => {
    const split = text.search(RECORD_START);
    const [left, right] = [text.slice(0, Math.max(0, split)), split < 0 ? '' : text.slice(split + 1)];
    const isOffTerminal = header !== null && header.offset <= NARROWEST_COLUMN + 1 && !header.isSqueezed;
    const isPadded = header !== null && !isOffTerminal;
    const next = block.lines[at + 1]?.text;
    return {
      left: isOffTerminal && left[header.indent] === ' ' ? left.slice(header.indent + 1) : left.trim(),
      right: isPadded ? right.trimEnd() : right,
      isPadded: isPadded || undefined,
      mayBeCut: isPadded && next !== undefined && !RECORD_START.test(next),
      from,
      to,
    };
  });
}

function wrappedEntries(lines: readonly Line[], indent: number, offset: number): OutputEntry[] {
  const leftWidth = offset - indent - 1;
  // An editor may have stripped the padding, but a terminal's second column is at least this wide.
  const rightWidth = lines
    .filter(({ text }) => !text.endsWith(WITHHELD_MARK))
    .reduce(
      (widest, { text }) =>
        text.length - offset <= 3 * leftWidth + 1 ? Math.max(widest, text.length - offset) : widest,
      3 * leftWidth - 2,
    );
  const groups: Line[][] = [];
  for (const line of lines) {
    const previous = groups.at(-1)?.at(-1)?.text ?? '';
    const left = line.text.slice(indent, offset - 1).trim();
    const right = line.text.slice(offset);

    const fitsGrid = line.text[indent - 1] === ' ' && (line.text[offset - 1] ?? ' ') === ' ';
    const startsRecord =
      left !== '' &&
      /^(?:column=|timestamp=\d)/.test(right) &&
      (right[0] === 'c' || !groups.at(-1)?.[0]?.text.startsWith('column=', offset));
    const continues = previous !== '' && fitsGrid && !startsRecord;
    if (continues) groups.at(-1)!.push(line);
    else groups.push([line]);
  }
  const joined = (group: readonly Line[], from: number, width: number, to?: number): string =>
    group
      .map(({ text }) => text.slice(from, to).padEnd(width))
      .join('')
      .trimEnd();
  const isStray = (group: readonly Line[] | undefined): boolean =>
    group !== undefined && !/^(?:column=|timestamp=\d)/.test(group[0]!.text.slice(offset));
  // Only a line that fills a column goes on.
  const isFull = ({ text }: Line): boolean =>
    text.trimEnd().length - offset >= rightWidth - 1 || /\S/.test(text.charAt(offset - 2));
  return groups.map((group, at) => ({
    mayBeCut: isStray(groups[at + 1]) && isFull(group.at(-1)!),
    left: joined(group, indent, leftWidth, offset - 1),
    right: joined(group, offset, rightWidth),
    offset,
    isPadded: true,
    from: group[0]!.from,
    to: group.at(-1)!.to,
  }));
}

export function outputBlocks(text: string): OutputBlock[] {
  const blocks: OutputBlock[] = [{ lines: [], header: null, command: '' }];
  let command = '';
  let isInCommand = false;
  for (const line of linesOf(text)) {
    const header = HEADER.exec(line.text);
    const rows = /^\s*(\d+) row\(s\)/.exec(line.text)?.[1];
    if (rows) blocks.at(-1)!.rowCount = { rows: Number(rows), from: line.from, to: line.to };
    if (header) {
      const isSqueezed = /^[A-Z]+ \S/.test(line.text.trim()) || line.text.endsWith(' ');
      blocks.push({ lines: [], header: { indent: header[1]!.length, offset: header[2]!.length, isSqueezed }, command });
    } else if (isInCommand || (CHATTER.test(line.text) && !line.text.includes(' column='))) {
      command = isInCommand ? `${command}\n${line.text}` : line.text;
      blocks.push({ lines: [], header: null, command });
    } else if (line.text.trim() !== '') blocks.at(-1)!.lines.push(line);
    // A command goes on after a comma or an opening bracket.
    isInCommand = !header && blocks.at(-1)!.lines.length === 0 && command.length < 4000 && /[,{[]\s*$/.test(line.text);
  }
  return blocks;
}

export function isMetaScan(text: string): boolean {
  const head = headOf(text);
  return (
    /\bSTARTKEY => '.*', ENDKEY => '/.test(head) ||
    (head.includes('column=info:regioninfo') && head.includes('{ENCODED'))
  );
}
