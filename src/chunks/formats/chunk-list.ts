import { attempt, collapse, type Span, syntaxError, uncertain } from '../../core/base/finding.ts';
import { skippedLines } from '../../core/base/lines.ts';
import { quote } from '../../core/base/words.ts';
import { isOffset, parseOffset } from '../../tables/samples/model.ts';
import {
  fieldOf,
  itemsOf,
  membersOf,
  parseJsonValues,
  plainName,
  scalarOf,
  type DataNode,
} from '../../text/data-tree.ts';
import { FIT } from '../../text/detection.ts';
import { headOf, withoutNoise } from '../../text/noise.ts';
import { quotedPassages } from '../../text/passages/settings.ts';
import { unusedCells } from '../../text/passages/table.ts';
import { checkWidth, readTable, type Row, type Table } from '../../text/table.ts';
import { tableOfId, type ChunksFormat, type ChunksInput, type ChunkWork, type RawChunk } from './model.ts';
import { asBeforeSaving } from './saved-boundaries.ts';

const NAMES = {
  id: /^(?:(?:split|chunk)id|id)$/,
  start: /^(?:split|chunk)?start$/,
  end: /^(?:split|chunk)?end$/,
  table: /^table(?:id)?$/,
  records: /^(?:records|rows)$/,
};
const JSON_NAME = /^(?:split(?:id|start|end)|tableid|records|probable)$/;
const NO_COUNT = /^(?:|-|null|none|nan|n\/a|\\N|[<([]null[>)\]])$/i;
const HEADERLESS_ROW = /^"?[\w$-]+\.[\w$.-]+:\d+"?([,;\t])/;

/** `splitId`, `splitStart` and `splitEnd`, as CSV or JSON. */
export const chunkList: ChunksFormat = {
  name: 'chunk-list',
  label: 'Chunk list',
  syntaxOf: () => 'code',
  fit(paste) {
    const head = headOf(withoutNoise(headOf(paste)).text);
    const hasNames = isJson(head)
      ? /"split_?(?:start|end)"\s*:/i.test(head)
      : tableIn(head.slice(0, 8192)).names !== null;
    if (hasNames) return FIT.strong;
    const lacksAColumn = /^\W*split_?(?:id|start)\W+split_?(?:start|end)\b(?!=)/i.test(head);
    return lacksAColumn ? FIT.marked : FIT.none;
  },
  read(paste) {
    const { text, diagnostics } = withoutNoise(paste);
    const input = isJson(headOf(text)) ? readJson(text) : readCsv(text);
    if (input.chunks.length === 0)
      throw syntaxError('The list holds no chunk', undefined, 'Each needs “splitId”, “splitStart” and “splitEnd”.');
    const found = [...diagnostics, ...input.diagnostics];
    return { ...input, chunks: asBeforeSaving(input.chunks, found), diagnostics: found };
  },
};

function isJson(head: string): boolean {
  return /^(?:\{|\[\s*[{\]])/.test(head);
}

function chunkOf(
  id: string,
  table: string | undefined,
  start: RawChunk['start'],
  end: RawChunk['end'],
  { from, to }: Span,
): RawChunk {
  return { id, table: table || tableOfId(id), keyType: null, start, end, from, to };
}

/** A spreadsheet spells a count as it does an offset. False for a cell that holds something else. */
function noteRecords(work: Map<string, ChunkWork>, id: string, records: string | undefined, span: Span): boolean {
  if (records === undefined || NO_COUNT.test(records)) return true;
  const isCount = isOffset(records) && !records.startsWith('-');
  if (isCount) work.set(id, { records: parseOffset(records, span), millis: null });
  return isCount;
}

function fieldsOf(node: DataNode | undefined): string[] | null {
  const fields = itemsOf(node).map((item) => scalarOf(item, 'a key field'));
  return fields.length > 0 ? fields : null;
}

function readJson(text: string): ChunksInput {
  const work = new Map<string, ChunkWork>();
  const entriesOf = (node: DataNode): readonly DataNode[] =>
    fieldOf(node, 'splitid')
      ? [node]
      : itemsOf(membersOf(node).find(({ value }) => value.kind === 'array')?.value ?? node);
  const entries = parseJsonValues(text).flatMap(entriesOf);
  const chunks = entries.map((node) => {
    const [id, table, records] = ['splitid', 'tableid', 'records'].map((name) => {
      const field = fieldOf(node, name);
      return field && scalarOf(field, name);
    });
    if (id === undefined) throw syntaxError('Expected a chunk with a “splitId”', node);
    noteRecords(work, id, records, node);
    return chunkOf(id, table, fieldsOf(fieldOf(node, 'splitstart')), fieldsOf(fieldOf(node, 'splitend')), node);
  });
  // A list that is shared in place of a log or a prediction keeps its doubt.
  const doubt = fieldOf(entries[0], 'probable');
  const title = 'These are the chunks that a job probably has';
  return {
    chunks,
    work,
    unusedParts: () => quotedPassages(text, (name) => JSON_NAME.test(plainName(name))),
    diagnostics: doubt ? [uncertain(title, 'Keyspan could not be sure of them.', 'ask for the job’s log', doubt)] : [],
  };
}

function tableIn(text: string): Table {
  return readTable(text, {
    isHeader: (names) => [NAMES.id, NAMES.start, NAMES.end].every((name) => names.some((each) => name.test(each))),
    withoutHeader(rowsBy) {
      const separator = HEADERLESS_ROW.exec(rowsBy(',')[0]?.text ?? '')?.[1];
      return separator && rowsBy(separator)[0]!.cells.length === 3
        ? { separator, names: ['id', 'start', 'end'] }
        : undefined;
    },
  });
}

function readCsv(text: string): ChunksInput {
  const table = tableIn(text);
  const { names, rows, skipped } = table;
  if (!names) throw syntaxError('Expected a header with “splitId”, “splitStart” and “splitEnd”', rows[0]);
  const used = Object.values(NAMES).map((name) => names.findIndex((each) => name.test(each)));
  const [idAt, startAt, endAt, tableAt, recordsAt] = used;
  const work = new Map<string, ChunkWork>();
  const uncounted: Row[] = [];
  const chunks = rows.map((row) => {
    const { cells } = row;
    const id = cells[idAt!]?.trim();
    if (!id) throw syntaxError('Expected a split id in this row', row);
    checkWidth(row, names, Math.max(startAt!, endAt!) + 1);
    if (!noteRecords(work, id, cells[recordsAt!], row)) uncounted.push(row);
    return chunkOf(id, cells[tableAt!], boundaryOf(cells[startAt!]!), boundaryOf(cells[endAt!]!), row);
  });
  return {
    chunks,
    work,
    unusedParts: () => unusedCells(text, table, used),
    diagnostics: [
      ...skippedLines(skipped, 'Such a line is treated as a title or a total.'),
      ...collapse(uncounted, (row) => ({
        code: 'ambiguous',
        title: `${quote(row.cells[recordsAt!]!)} is not a row count, and is left out`,
        detail: 'Write it with digits only.',
        span: { from: row.from, to: row.to },
      })),
    ],
  };
}

/** Bare, in the log's brackets, or a JSON array of several fields. */
function boundaryOf(cell: string): string[] | null {
  if (/^(?:|null|NULL|\\N)$/.test(cell)) return null;
  if (!/^\[.*\]$/s.test(cell)) return [cell];
  return attempt([], () => fieldsOf(parseJsonValues(cell)[0])) ?? [cell.slice(1, -1)];
}
