import { syntaxError, type Span } from '../../core/base/finding.ts';
import { checkCount, checkKeySize, MIB } from '../../core/base/limits.ts';
import { linesOf, skippedLines } from '../../core/base/lines.ts';
import { interpretEscapes } from '../../core/keys/escaped.ts';
import { compareKeys, keyOfText, type Key } from '../../core/keys/key.ts';
import { FIT } from '../../text/detection.ts';
import { headOf } from '../../text/noise.ts';
import { cellsOutside, inItsWidth } from '../../text/passages/table.ts';
import { wordsOutside } from '../../text/passages/terminal.ts';
import type { Row } from '../../text/table.ts';
import type { SamplesFormat, SourcedSample } from './model.ts';

const COLUMNS = ['START_KEY', 'END_KEY', 'SIZE'];
const DASH_ROW = /^ *-+(?: \| -+)+[ |]*$/;
const HEADER = /\b(?:START|END)_KEY\b.{0,400}\||\|[^|\n]{0,400}\b(?:START|END)_KEY\b/;

/** A row count, a timing, a return value or a prompt. */
const CHATTER = /^\s*(?:\d+ rows?\s*$|Took |=> |hbase[^>]*>)/;

interface Region extends Span {
  readonly start: Key | undefined;
  readonly end: Key | undefined;
  readonly bytes: bigint | null;
}

/** HBase's `list_regions`. Keys may hold a pipe, so the columns are taken from the row of dashes. SIZE is MB a region. */
export const listRegions: SamplesFormat = {
  label: 'HBase list_regions',
  fit(text) {
    const lines = headOf(text).split('\n', 20);
    return lines.some((line) => line.length < 4096 && HEADER.test(line)) ? FIT.marked : FIT.none;
  },
  read(text) {
    const lines = [...linesOf(text)].filter((line) => line.text.trim() !== '');
    const header = lines.findIndex((line) => HEADER.test(line.text));
    // Without the dashes, as when it is trimmed by hand, only the pipes separate the columns.
    const dashes = lines.find((line) => DASH_ROW.test(line.text))?.text ?? '';
    const columns = [...dashes.matchAll(/-+/g)].map(({ 0: run, index }) => [index, index + run.length] as const);
    const split = (line: string): string[] => line.split('|').map((cell) => cell.trim());
    const width = columns.length || split(lines[header]!.text.replace(/\|\s*$/, '')).length;
    const cellsOf = (line: string): string[] | undefined => {
      if (columns.length > 0 && columns.slice(1).every(([from]) => line[from - 2] === '|'))
        return columns.map(([from, to], at) => line.slice(at === 0 ? 0 : from, to).trim());
      return [split(line.replace(/\|\s*$/, '')), split(line)].find((cells) => cells.length === width);
    };
    const names = cellsOf(lines[header]!.text) ?? [];
    const skipped: Span[] = lines.slice(0, header).filter((line) => !line.text.includes('list_regions'));
    const rows: Row[] = [];
    for (const line of lines.slice(header + 1)) {
      if (CHATTER.test(line.text) || DASH_ROW.test(line.text) || line.text === lines[header]!.text) continue;
      const cells = cellsOf(line.text);
      if (!cells && line.text.includes('|'))
        throw syntaxError('Expected a row with the columns of the header', line, 'It may be wrapped or cut off.');
      if (cells) rows.push({ ...line, cells });
      else skipped.push(line);
      checkCount(rows.length, 'samples');
    }
    const used = COLUMNS.map((name) => names.indexOf(name));
    const drawn = lines.filter((line) => DASH_ROW.test(line.text) || line.text === lines[header]!.text);
    return {
      samples: samplesOf(rows.map((row) => regionOf(row, used))),
      unusedParts: () => [
        ...wordsOutside(text, [...drawn, ...rows]),
        ...rows
          .flatMap((row) => cellsOutside(text, row, used))
          .map((cell) => (columns.length > 0 ? inItsWidth(cell) : cell)),
      ],
      label: listRegions.label,
      diagnostics: skippedLines(skipped, 'Such a line is not a row of the table.'),
    };
  },
};

function regionOf(line: Row, columns: readonly number[]): Region {
  const [start, end, size] = columns.map((at) => line.cells[at]);
  const keyOf = (cell: string | undefined): Key | undefined => {
    const key = cell === undefined ? undefined : interpretEscapes(keyOfText(cell));
    checkKeySize(key?.length ?? 0, line);
    return key;
  };
  const bytes = /^\d{1,15}$/.test(size ?? '') ? BigInt(size!) * BigInt(MIB) : null;
  return { start: keyOf(start), end: keyOf(end), bytes, from: line.from, to: line.to };
}

function samplesOf(regions: Region[]): SourcedSample[] {
  const ordered = regions.every(({ start }) => start !== undefined)
    ? regions.sort((a, b) => compareKeys(a.start!, b.start!))
    : regions;
  const samples: SourcedSample[] = [];
  let offsetBytes = ordered.every(({ bytes }) => bytes !== null) ? 0n : null;
  ordered.forEach(({ start, end, bytes, from, to }, at) => {
    if (at > 0 && start === ordered[at - 1]!.start && end === ordered[at - 1]!.end) return;
    if (start && start !== samples.at(-1)?.key) samples.push({ key: start, offsetBytes, from, to });
    if (offsetBytes !== null) offsetBytes += bytes!;
    if (end !== undefined) samples.push({ key: end, offsetBytes, from, to });
  });
  return samples;
}
