import type { Diagnostic } from '../core/base/finding.ts';
import { isTakenOption } from '../flink/settings.ts';
import { fitOfCells, readCells } from '../tables/rows/index.ts';
import { FIT } from '../text/detection.ts';
import type { Values } from '../text/needs.ts';
import { headOf, withoutNoise } from '../text/noise.ts';
import { insideNoise, type Passage } from '../text/passages/passage.ts';
import { sqlPassages } from '../text/passages/sql.ts';
import { fingerprintOf, type InputReading, isBareKey, type View } from '../text/view.ts';
import { analyseCells, type CellAnalysis, type ScriptFinder } from './analyse.ts';
import { declaredTypes } from './cell-types.ts';
import { cellReport } from './report.ts';
import { cellsRequestOf, STORED_DECODE, type BorrowedDdl, type DecodeState } from './state.ts';
import { isProtoFile, messagesIn, protoPassages } from './structures/proto-text.ts';

export interface DecodeDocument {
  readonly decode: DecodeState;
  readonly scan: BorrowedDdl;
  readonly layout: string;
}

/** The DDL may stand in code or a template, which are Scan's to read. */
export function decodeViewWith(
  scriptWithin: ScriptFinder,
  readAsJob: (source: string, values: Values) => InputReading | null,
): View<DecodeDocument, CellAnalysis> {
  return {
    ...VIEW,
    analyse: ({ decode, scan, layout }) => analyseCells(cellsRequestOf(decode, scan, layout), scriptWithin),
    readInput({ decode, scan: { values } }, field) {
      if (field === 'cells') return cellsReading(decode.cells);
      const ddl = decode.ddl ?? '';
      if (isProtoFile(ddl)) return protoReading(ddl);
      return scriptWithin(ddl, values) === undefined ? ddlReading(ddl) : readAsJob(ddl, values);
    },
  };
}

function cellsReading(text: string): InputReading | null {
  const { cells, diagnostics, unusedParts } = readCells(text);
  return fingerprintOf(
    diagnostics,
    cells.map(({ key, column, value, timestamp }) => [key, column, value, timestamp]),
    unusedParts,
  );
}

function protoReading(text: string): InputReading | null {
  const diagnostics: Diagnostic[] = [];
  const messages = messagesIn(text, diagnostics).map(({ name, fields }) => [name, [...fields]]);
  const reading = fingerprintOf(diagnostics, messages);
  return reading && { ...reading, passages: () => protoPassages(text) };
}

function ddlReading(ddl: string): InputReading | null {
  const diagnostics: Diagnostic[] = [];
  const { byColumn, ...settings } = declaredTypes(ddl, undefined, new Set(), diagnostics);
  const reading = fingerprintOf(diagnostics, [[...byColumn].map(([column, type]) => [column, type.text]), settings]);
  const passages = (): Passage[] =>
    insideNoise(ddl, (text) => sqlPassages(text, { isOption: isTakenOption, keyColumns: new Set() }));
  return reading && { ...reading, passages };
}

const VIEW: Omit<View<DecodeDocument, CellAnalysis>, 'analyse' | 'readInput'> = {
  ...STORED_DECODE,
  formats: [],
  targets: [
    {
      field: 'cells',
      takesOutput: true,
      joinsAs: (text) => readCells(headOf(text)).label,
      fit(text, { isViewOpen }) {
        const fit = fitOfCells(text);
        if (fit >= FIT.marked) return fit;
        return isViewOpen && isKeyList(text) ? FIT.possible : FIT.none;
      },
    },
    {
      field: 'ddl',
      fit: (text, { isShown }) => (isProtoFile(text) || (isShown && isDdl(text)) ? FIT.certain : FIT.none),
      joinsAs: (text) => (isProtoFile(text) ? 'proto' : null),
    },
    {
      field: 'value',
      fit: (text, { isViewOpen }) => (isViewOpen && isBareKey(text) ? FIT.possible : FIT.none),
      tidy: (text) => text.trim(),
    },
  ],
  verdict: ({ verdict }) => verdict,
  subject: ({ types, cells }) => (cells.length === 0 ? null : `Rows${types.table ? ` of ${types.table}` : ''}`),
  report: cellReport,
};

function isKeyList(text: string): boolean {
  const lines = headOf(text)
    .split('\n', 50)
    .filter((line) => line.trim() !== '');
  return lines.length > 1 && lines.every(isBareKey);
}

/** A script that only declares tables. One that also queries them is a job. */
function isDdl(text: string): boolean {
  const head = headOf(withoutNoise(text).text);
  return /^[ \t]*CREATE\s+(?:TEMPORARY\s+)?TABLE\b/im.test(head) && !/\bSELECT\s/i.test(head);
}
