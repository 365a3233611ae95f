import { count, list, shorten } from '../core/base/words.ts';
import { asReadable } from '../core/keys/escaped.ts';
import type { Key } from '../core/keys/key.ts';
import type { CellAnalysis } from '../decode/analyse.ts';
import { bytesInWords, CELL_TAGS } from '../decode/cell-state.ts';
import { ROW_KEY } from '../decode/cell-types.ts';
import type { DecodedCell } from '../decode/model.ts';
import { cellState, shownText } from '../decode/result.ts';
import {
  type CellRow,
  columnSummaries,
  type ColumnSummary,
  layoutOfTable,
  newestIn,
  partsOfKey,
  rowsOf,
} from '../decode/rows.ts';
import type { ValueAnalysis } from '../decode/value.ts';
import type { Layout } from '../layout/layout.ts';
import { notationOf } from '../layout/notation.ts';
import { printFindings, printSection, printTable, printVerdict } from './print.ts';

const WIDEST_VALUE = 60;

/** A line for each row. Without `most`, all of them. */
export function printCells(analysis: CellAnalysis, most = Infinity): string {
  const { verdict, findings, cells } = analysis;
  if (cells.length === 0)
    return [printVerdict(verdict, ''), ...printFindings(findings, verdict)].filter(Boolean).join('\n\n');
  const rows = rowsOf(analysis);
  const layout = layoutOfTable(analysis);
  const summaries = columnSummaries(analysis, rows.length);
  const isList = cells[0]!.column === ROW_KEY;
  const columns = summaries.filter(
    ({ isRare, origin }) => !isRare && !(isList && (origin === 'none' || (layout && origin === 'guess'))),
  );
  const rare = new Set(summaries.filter(({ isRare }) => isRare).map(({ name }) => name));
  const keyHeadings = layout?.parts.map(({ name, spec }) => [name, notationOf(spec)]) ?? [
    [isList ? 'line' : 'row key', analysis.types.byColumn.get(ROW_KEY)?.text ?? ''],
  ];
  const headings = [
    ...keyHeadings,
    ...columns.map(({ name, type, origin }) => [name || 'value', origin === 'guess' ? `${type}?` : type || 'bytes']),
    ...(rare.size > 0 ? [['other cells', '']] : []),
  ];
  const tagged = (cell: DecodedCell | undefined, width: number): string => {
    const tag = cell && CELL_TAGS[cellState(cell)];
    return cell ? [tag && (tag === 'NULL' ? tag : `[${tag}]`), shownText(cell, width)].filter(Boolean).join(' ') : '';
  };
  const lineOf = (row: CellRow): string[] => {
    const others = row.cells.map((at) => cells[at]!).filter(({ column, isOlder }) => rare.has(column) && !isOlder);
    return [
      ...keyCells(analysis, row.key, layout, keyHeadings.length),
      ...columns.map(({ name }, at) =>
        tagged(
          newestIn(analysis, row, name),
          at === columns.length - 1 && rare.size === 0 ? 4 * WIDEST_VALUE : WIDEST_VALUE,
        ),
      ),
      ...(rare.size > 0 ? [others.map((cell) => `${cell.column}=${tagged(cell, WIDEST_VALUE)}`).join('  ')] : []),
    ];
  };
  const table = printTable(
    [0, 1].map((line) => headings.map((each) => each[line]!)),
    rows.slice(0, most).map(lineOf),
  );
  const older = cells.filter(({ isOlder }) => isOlder).length;
  const notes = [
    rows.length > most && `… and ${count(rows.length - most, 'more row')}; keyspan decode prints them all`,
    older > 0 && `${count(older, 'older or deleted version')} not shown; --json lists them`,
  ];
  const guesses = summaries.filter(({ why }) => why !== '');
  const whyOf = ({ name, type, why, rivals }: ColumnSummary): string[] => [
    name || 'value',
    type || 'bytes',
    rivals.length > 0 ? `${why} ${list(rivals)} would fit as well.` : why,
  ];
  return [
    printVerdict(
      verdict,
      layout && !layout.isSchema
        ? `${analysis.layout!.origin === 'guess' ? 'Guessed key layout' : 'Key layout'}: ${layout.text}`
        : '',
    ),
    [table, ...notes].filter(Boolean).join('\n'),
    ...(guesses.length > 0 ? [printSection('Guessed types', guesses, whyOf)] : []),
    ...printFindings(findings, verdict),
  ].join('\n\n');
}

/** A key that does not fit stands in the first of the parts' places. */
function keyCells(
  { keys, cells }: CellAnalysis,
  key: Key | null,
  layout: Layout | undefined,
  places: number,
): string[] {
  const parts = layout && key !== null ? partsOfKey(layout, key) : undefined;
  const { value, failure } = (key !== null && cells[0]!.column !== ROW_KEY && keys.get(key)) || {};
  const whole = key === null ? '' : `${failure ? '[fails] ' : ''}${value ?? asReadable(key)}`;
  return parts?.map((part) => part.value) ?? [whole, ...Array<string>(places - 1).fill('')];
}

const MOST_FIELDS = 200;

export function printValue(bytes: Key, { best, plausible, unlikely }: ValueAnalysis): string {
  const headline = best
    ? `${best.type}: ${shorten(best.text, 4 * WIDEST_VALUE)}`
    : `No type clearly fits these ${count(bytes.length, 'byte')}`;
  const verdict = { kind: best ? 'probable' : 'none', headline, detail: '', withoutFindings: '' } as const;
  const fields = (best?.fields ?? [])
    .slice(0, MOST_FIELDS)
    .map(({ depth, name, value, readAs, from, to }) => [
      '  '.repeat(depth) + name,
      shorten(value, WIDEST_VALUE),
      readAs,
      bytesInWords({ from, to }),
    ]);
  const others = [...plausible.filter(({ type }) => type !== best?.type), ...unlikely];
  return [
    printVerdict(verdict, ''),
    ...(fields.length > 1 ? [printTable([['field', 'value', 'read as', 'bytes']], fields)] : []),
    printSection('Other readings', others, ({ type, text }) => [type, shorten(text, 2 * WIDEST_VALUE)]),
  ].join('\n\n');
}
