import { expected } from '../../core/base/expected.ts';
import { type Diagnostic, type Span, syntaxError, uncertain } from '../../core/base/finding.ts';
import { checkCount } from '../../core/base/limits.ts';
import { type Line, lineFrom, trimLine } from '../../core/base/lines.ts';
import { formatBareKey, hexEscape, parseRowKey } from '../../core/keys/escaped.ts';
import { formatRange, parseRangeIn, plainRangeIn } from '../../core/ranges/notation.ts';
import { isSameRange, prefixRange, singleKey, type RowRange } from '../../core/ranges/range.ts';
import { FIT } from '../../text/detection.ts';
import { addingLine, deleting } from '../../text/list-edits.ts';
import { hasLogPrefix, headOf } from '../../text/noise.ts';
import { commentAt } from '../../text/passages/passage.ts';
import { PLACEHOLDER_BRACE } from '../../text/templates/marks.ts';
import { candidatesOf, editingEach, replacing, type Editor } from '../model/editor.ts';
import { rowFilter } from '../model/filters.ts';
import type { ScanFormat } from '../model/format.ts';
import { CANNOT_TELL, writtenAt } from '../model/key-conditions.ts';
import { shapeOf, type RangeShape, type SourcedRange } from '../model/ranges.ts';
import { single, type ScanList } from '../model/reading.ts';
import type { RangeScan } from '../model/scan.ts';
import { withPlaceholders } from './templates/read-template.ts';

const WHOLE_ENTRY = /^(?:(?:prefix|key)\s+[^\s=:]|intersect\s*$|[[(][^,]*,[^,]*[\])]\s*$)/i;
const OPENING_BRACKET = /^(?:\((?!\s*(?:'scan\.|'connector'|select\s))|\[(?!\s*\{\s*"|\s*$))/i;

export const rangeList: ScanFormat = {
  name: 'range-list',
  label: 'Range list',
  syntaxOf: () => 'keys',
  dropsRepeats: true,
  fit(text) {
    const first = /^[ \t]*([^#\s].*)/m.exec(headOf(text))?.[1] ?? '';
    if (/^\((?:ranges=|\s*'[\w.-]+'\s*=)|^\[\s*\{\s*"/.test(first)) return FIT.none;
    if (WHOLE_ENTRY.test(first)) return FIT.certain;
    const mayBeMistyped = first.split(',').length === 2 || /^[^\s,]*(?:\s[^\s,]*)?$/.test(first.trimEnd());
    return OPENING_BRACKET.test(first) && mayBeMistyped ? FIT.possible : FIT.none;
  },
  read: withPlaceholders(() => 'keys', read),
  passagesIn: (text) =>
    [...text.matchAll(/^[ \t]*#.*/gm)].flatMap(({ 0: line, index }) =>
      commentAt(text, { from: index, to: index + line.length }),
    ),
  exportAs: { label: 'Range list', extension: 'txt', write: writeRangeList },
};

/** Whether a text holds nothing but a range list's comments, so that the first range can be drawn. */
export function isBlankList(text: string): boolean {
  return !/^[ \t\u00a0]*[^#\s]/m.test(text) && !/\b(?:cbt|scan|get)\b.{0,400}[='"]/.test(text);
}

function read(text: string): ScanList {
  const unions: SourcedRange[][] = [[]];
  let total = 0;
  let intersect: Line | undefined;
  // Not `linesOf`, since a generator's results would be a sixth of all that a long list allocates.
  for (let next = 0; next < text.length;) {
    const untrimmed = lineFrom(text, next);
    next = untrimmed.to + 1;
    const line = trimLine(untrimmed);
    if (line.text === '' || line.text.startsWith('#')) continue;
    if (line.text.length !== 'intersect'.length || line.text.toLowerCase() !== 'intersect') {
      total++;
      checkCount(total, 'ranges', line);
      unions.at(-1)!.push(rangeEntry(text, line));
    } else if (intersect && unions[1]!.length > 0) {
      throw syntaxError('Expected one “intersect” line at most', line, 'A range list holds two unions.');
    } else if (!intersect) {
      intersect = line;
      unions.push([]);
    }
  }
  if (intersect && unions.some((union) => union.length === 0)) {
    throw syntaxError('Expected ranges both above and below “intersect”', intersect);
  }
  if (total === 0) throw expected('a range such as [a, m)', text, text.length);
  return single({
    kind: 'ranges',
    configured: unions[0]!,
    intersectedWith: unions[1] && { kind: 'union', ranges: unions[1] },
    ...caveatsIn(text),
    edit: editorOf(text, unions, intersect),
  });
}

/** What a list says of the job that it was made from, each on a comment line of its own. */
export const CAVEAT_LINES = {
  uncertain: '# keyspan: probable',
  'upper-bound': '# keyspan: at most',
  filter: '# keyspan: filtered',
  cells: '# keyspan: filtered by cells',
} as const;

function caveatsIn(text: string): Pick<RangeScan, 'diagnostics' | 'rowFilters' | 'condition'> {
  const hasAny = text.includes('keyspan: ');
  const [doubt, bound, filter, cells] = Object.values(CAVEAT_LINES).map((line) => {
    const from = hasAny ? text.search(new RegExp(`^${line}$`, 'm')) : -1;
    return from < 0 ? [] : [{ from, to: from + line.length }];
  }) as [Span[], Span[], Span[], Span[]];
  return {
    rowFilters: [...filter, ...cells].map((span) => rowFilter(span)),
    condition: filter[0] && writtenAt(filter[0], CANNOT_TELL),
    diagnostics: [
      ...doubt.map((span) =>
        uncertain(
          'These are the keys that a job probably reads',
          'Keyspan could not be sure of them.',
          'ask for the job’s text',
          span,
        ),
      ),
      ...bound.map((span): Diagnostic => ({
        code: 'upper-bound',
        title: 'The job reads these keys or fewer',
        detail: 'The list was made from a job with a limit, or with conditions that are not followed.',
        span,
      })),
    ],
  };
}

function editorOf(text: string, unions: readonly SourcedRange[][], intersect: Line | undefined): Editor {
  return editingEach(({ list, item, after }) => {
    const own = unions[list === 'configured' ? 0 : 1];
    if (!after) {
      // “intersect” needs ranges on both sides.
      const isLast = own!.every(({ range }) => isSameRange(range, item!.range));
      return candidatesOf(deleting(text, isLast && intersect ? [item!, intersect] : [item!]));
    }
    const line = writeEntries([after]);
    if (item) return candidatesOf([replacing(item, line)]);
    return candidatesOf([
      own ? addingLine(text, own.at(-1)!, line) : addingLine(text, unions[0]!.at(-1)!, `intersect\n${line}`),
    ]);
  });
}

export function rangeEntry(text: string, { text: content, from, to }: Line): SourcedRange {
  if (content[0] === '[' || content[0] === '(') {
    const plain = plainRangeIn(text, from, to);
    if (plain) return { range: plain, kind: 'range', from, to, formatted: content };
    const comma = content.indexOf(',');
    if (content[comma + 1] === '\u00a0') throw expected('a space', text, from + comma + 1);
    return { range: parseRangeIn(text, from, to), kind: 'range', from, to };
  }
  const [lead, word] = /^(prefix|key)\b[ \t]*/i.exec(content) ?? [];
  if (!lead || !word) throw expected('a range such as [a, m), or “prefix”, “key” or “intersect”', text, from);
  if (lead === word) throw expected(`a space and a key after “${word}”`, text, from + lead.length);
  const key = parseRowKey(content.slice(lead.length), from + lead.length);
  const isKey = word.toLowerCase() === 'key';
  return { range: isKey ? singleKey(key) : prefixRange(key), kind: isKey ? 'key' : 'prefix', from, to };
}

export function writeRangeList(ranges: readonly RowRange[]): string {
  return writeEntries(ranges.map(shapeOf));
}

export function writeEntries(shapes: readonly RangeShape[]): string {
  const lines = shapes.map(({ range, kind }) =>
    kind === 'range' ? formatRange(range) : `${kind} ${formatBareKey(range.start).replace(/^[=:]/, hexEscape)}`,
  );
  // A range such as `[INFO] a, b)` would be taken for a log's prefix.
  return lines
    .map((line) => (hasLogPrefix(line) ? line[0] + hexEscape(line[1]!) + line.slice(2) : line))
    .join('\n')
    .replace(PLACEHOLDER_BRACE, hexEscape);
}
