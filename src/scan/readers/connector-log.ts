import {
  attempt,
  collapse,
  InputError,
  syntaxError,
  uncertain,
  type Diagnostic,
  type Span,
} from '../../core/base/finding.ts';
import { checkCount } from '../../core/base/limits.ts';
import { linesOf, skippedLines, type Line } from '../../core/base/lines.ts';
import { count, list, quote } from '../../core/base/words.ts';
import { formatKey } from '../../core/keys/escaped.ts';
import { isSuccessor } from '../../core/keys/key.ts';
import { intersectCoalesced } from '../../core/ranges/intersect.ts';
import { formatRange, parseRangeIn, quoteRange } from '../../core/ranges/notation.ts';
import { compareEnds, compareStarts, isEmpty, keyInside } from '../../core/ranges/range.ts';
import { FIT, fitOfMarker } from '../../text/detection.ts';
import { withJsonOpened } from '../../text/json-log.ts';
import { withPlainSpaces } from '../../text/noise.ts';
import { SCAN_MARKER, STREAM_MARKER } from '../model/change-stream.ts';
import type { ScanFormat } from '../model/format.ts';
import type { SourcedRange } from '../model/ranges.ts';
import { namedScan, single, type ScanList } from '../model/reading.ts';
import type { Scan } from '../model/scan.ts';
import { StreamLines } from '../stream/read.ts';

/* Brackets and spaces inside a logged key are not escaped, but commas are. So only commas are safe to split at. */

const MARKER =
  /\branges=(?=[[(])|RowRangeSplit\{splitId='([^']*)', range=|(?:Opening a read of|Failed to read|Failed to open a read of) (\S+) over |\bpartition=(?=[[(])/g;
const PLANNED = /Planned (\d+) split.{0,400} at parallelism (\d+)/;

export const LOOKED_FOR =
  '“(ranges=…)”, “RowRangeSplit{…}”, “Opening a read of … over …”, “partition=…” and “Restarting missing …”';

const STREAM_NAME = 'change stream';

export const connectorLog: ScanFormat = {
  name: 'connector-log',
  label: 'Connector log',
  syntaxOf: () => 'keys',
  isOutput: true,
  fit: (text) =>
    fitOfMarker(
      withJsonOpened(withPlainSpaces(text)),
      new RegExp(`${SCAN_MARKER.source}|${STREAM_MARKER.source}`),
      FIT.strong,
    ),
  read: (text, _given, paste) => read(withJsonOpened(withPlainSpaces(text)), paste),
};

interface Logged extends SourcedRange {
  readonly id?: string;
  readonly table?: string;
}

interface Log {
  /** Each range once. */
  readonly ranges: readonly Logged[];
  readonly stream: StreamLines;
  readonly plannedSplits: number;
  readonly parallelism: number | undefined;
  readonly skipped: readonly Span[];
  readonly diagnostics: readonly Diagnostic[];
}

function readLines(text: string, paste: string): Log {
  let plannedSplits = 0;
  const found = new Map<string, Logged>();
  const skipped: Span[] = [];
  const diagnostics: Diagnostic[] = [];
  let parallelism: number | undefined;
  const stream = new StreamLines(paste, text);
  for (const line of linesOf(text)) {
    if (stream.take(line)) continue;
    const errors: Diagnostic[] = [];
    const items = attempt(errors, () => rangesIn(text, line)) ?? [];
    // A cut-off list of the ranges to read must not pass for the whole list.
    if (errors[0] && (errors[0].code === 'too-large' || /\branges=/.test(line.text))) throw new InputError(errors[0]);
    for (const item of items) {
      const identity = [item.kind, item.id, item.table, formatRange(item.range)].join('\n');
      if (!found.has(identity)) found.set(identity, item);
      checkCount(found.size, 'ranges');
    }
    const planned = PLANNED.exec(line.text);
    if (planned) {
      plannedSplits = Number(planned[1]);
      diagnostics.push(...idleSubtasks(plannedSplits, Number(planned[2]), line));
    }
    if (items.length > 0) parallelism = Number(/, parallelism=(\d{1,9})/.exec(line.text)?.[1]) || parallelism;
    else if (!planned && line.text.trim() !== '') skipped.push(line);
  }
  if (found.size === 0 && stream.isEmpty)
    throw syntaxError('The log has no complete range', skipped[0], `Keyspan looked for ${LOOKED_FOR}.`);
  return { ranges: [...found.values()], stream, plannedSplits, parallelism, skipped, diagnostics };
}

function read(text: string, paste: string): ScanList {
  const log = readLines(text, paste);
  const { ranges, stream, skipped } = log;
  const isOfStream = ({ name }: Logged): boolean => name === 'partition' && !stream.isEmpty;
  const streamScan = (): Scan => {
    const scan = stream.scan(ranges.filter(isOfStream));
    return {
      ...scan,
      diagnostics: [...scan.diagnostics, ...skippedLines(skipped, 'Such a line has no complete partition.')],
    };
  };
  const all = ranges.filter((item) => !isOfStream(item));
  const tables = [...new Set(all.flatMap(({ table }) => table ?? []))];
  if (all.length === 0) return single(streamScan());
  const scanOf = (table?: string): Scan => scanOfTable({ ...log, ranges: all }, tables, table);
  if (tables.length === 0 && stream.isEmpty) return single(scanOf());

  // One TaskManager may run a scan and a change stream.
  const scans = [
    ...(tables.length > 0 ? tables : ['scan']).map((name) => namedScan(name, () => scanOf(name))),
    ...(stream.isEmpty ? [] : [namedScan(STREAM_NAME, streamScan)]),
  ];
  const indexOfAlias = (wanted: string): number => scans.findIndex(({ name }) => name.endsWith(`.${wanted}`));
  return { kind: 'named', scans, indexOfAlias, noSuchName: 'The log has no table named' };
}

function scanOfTable(log: Log, tables: readonly string[], chosen: string | undefined): Scan {
  const { ranges: all, plannedSplits, parallelism, skipped, diagnostics } = log;
  // A split does not name its table, so among several tables it belongs to none for sure.
  const own = all.filter(({ table }) => table === chosen || (table === undefined && tables.length < 2));
  const unplaced = tables.length < 2 ? [] : all.filter(({ table }) => table === undefined);
  const planned = own.filter(({ kind }) => kind === 'range');
  const splits = own.filter(({ id }) => id !== undefined);
  const [project, instance, ...table] = chosen?.split('.') ?? [];
  return {
    kind: 'ranges',
    // A finished split logs an empty remainder, which is no mistake.
    configured: planned.length > 0 ? planned : own.filter(({ range }) => !isEmpty(range) || range.start > range.end),
    settings: { parallelism, ...(table.length > 0 && { project, instance, table: table.join('.') }) },
    caveat:
      planned.length > 0 ? undefined : 'This is what the log shows being read. A part of a log shows only a part.',
    diagnostics: [
      ...diagnostics,
      ...(planned.length > 0 ? [] : missingSplits(splits, plannedSplits)),
      ...readTwice(splits),
      ...emptySplits(splits),
      ...skippedLines(
        [...unplaced, ...skipped],
        unplaced.length > 0
          ? 'The log names several tables, and a split names none.'
          : 'Such a line has no complete range.',
      ),
    ],
  };
}

function rangesIn(text: string, line: Line): Logged[] {
  const items: Logged[] = [];
  const add = (from: number, to: number, rest: Pick<Logged, 'kind' | 'id' | 'table' | 'name'>): void =>
    void items.push({
      range: parseRangeIn(text, line.from + from, line.from + to),
      from: line.from + from,
      to: line.from + to,
      ...rest,
    });
  /** The text from the range's own comma to the next, which holds its end and what follows it. */
  const tailOf = (from: number): [at: number, text: string] => {
    const comma = line.text.indexOf(',', from) + 1 || line.text.length;
    const next = line.text.indexOf(',', comma);
    return [comma, line.text.slice(comma, next < 0 ? undefined : next)];
  };
  for (const match of line.text.matchAll(MARKER)) {
    const [marker, id, table] = match;
    let from = match.index + marker.length;
    if (marker === 'ranges=') {
      const scanned = / of (\S+) to plan/.exec(line.text.slice(0, match.index))?.[1];
      for (let isLast = false; !isLast;) {
        const [at, tail] = tailOf(from);
        const isLineEnd = at + tail.length === line.text.length;
        if (isLineEnd && !/[)\]]\)\.?\s*$/.test(tail))
          throw syntaxError('The list of ranges is cut off', line, 'It should end with “, parallelism=…)”.');
        const to = at + (isLineEnd ? tail.search(/\)\.?\s*$/) : tail.length);
        add(from, to, { kind: 'range', table: scanned });
        from = to + ', '.length;
        isLast = isLineEnd || !/[[(]/.test(line.text.charAt(from));
      }
    } else {
      const [at, tail] = tailOf(from);
      const { name, ending } = wordingOf(id, table);
      const end = ending.exec(tail)?.[0].length;
      if (end === undefined) throw syntaxError('The range is cut off', line);
      add(from, at + end, { kind: 'split', id, table, name });
    }
  }
  return items;
}

/** What a logged range is called, and the pattern that finds its closing bracket by what the message has after it. */
function wordingOf(id: string | undefined, table: string | undefined): { name: string; ending: RegExp } {
  if (id !== undefined) return { name: `split ${id}`, ending: /^.*[)\]](?=\})/ };
  if (table) return { name: 'read', ending: /^.*?[)\]](?=\.(?:\s|$))|^.*[)\]]/ };
  return { name: 'partition', ending: /^.*?[)\]](?=\}|[.:;]?(?:\s|$))/ };
}

function readTwice(splits: readonly Logged[]): Diagnostic[] {
  const pairs: [Logged, Logged][] = [];
  // The furthest-reaching split so far, and the furthest with another id: a restored split overlaps only itself.
  let furthest: Logged[] = [];
  for (const split of splits.filter(({ range }) => !isEmpty(range)).sort((a, b) => compareStarts(a.range, b.range))) {
    const other = furthest.find(({ id }) => id !== split.id);
    if (other && intersectCoalesced([other.range], [split.range]).length > 0) pairs.push([other, split]);
    const [first, ...rest] = [...furthest, split].sort((a, b) => compareEnds(b.range, a.range));
    furthest = [first!, ...rest.filter(({ id }) => id !== first!.id).slice(0, 1)];
  }
  return collapse(pairs, ([one, other]) => {
    const shared = intersectCoalesced([one.range], [other.range])[0]!;
    return {
      code: 'read-twice',
      title: `Splits ${quote(one.id!)} and ${quote(other.id!)} overlap`,
      detail: `Rows in ${quoteRange(shared)} are read by both, unless the log holds two different runs.`,
      span: other,
      proof: formatKey(keyInside(shared)),
    };
  });
}

function emptySplits(splits: readonly Logged[]): Diagnostic[] {
  const started = new Set(splits.filter(({ range }) => !isEmpty(range)).map(({ id }) => id));
  const starts = new Set(splits.map(({ range }) => range.start));
  const empty = splits.filter(
    ({ id, range }) =>
      isEmpty(range) && !started.has(id) && isSuccessor(range.start, range.end) && starts.has(range.end),
  );
  return collapse(empty, (split) => ({
    code: 'empty-split',
    title: `Split ${quote(split.id!)} holds no key`,
    detail: 'A sample cut its range at the very first key. No row is lost.',
    span: split,
  }));
}

function idleSubtasks(splits: number, subtasks: number, span: Span): Diagnostic[] {
  const title = `${subtasks - splits} of ${count(subtasks, 'subtask')} had nothing to read`;
  const detail = `The job planned only ${count(splits, 'split')}, and only one subtask reads a split.`;
  return splits < subtasks ? [{ code: 'idle-subtasks', title, detail, span }] : [];
}

/** Split ids are consecutive from 0, and each TaskManager logs only its own. */
function missingSplits(splits: readonly Logged[], plannedSplits: number): Diagnostic[] {
  const ids = new Set(splits.map(({ id }) => Number(id)).filter(Number.isInteger));
  const total = [...ids].reduce((most, id) => Math.max(most, id + 1), plannedSplits);
  if (ids.size === 0 || ids.size >= total) return [];
  const missing: string[] = [];
  for (let id = 0; id < total && missing.length < 4; id++) if (!ids.has(id)) missing.push(String(id));
  const absent = total - ids.size;
  return [
    uncertain(
      `The log lacks ${absent === 1 ? 'split' : 'splits'} ${list(missing, 4, absent)}`,
      'So the job reads more than is shown, and a key that is out here may be read.',
      "add the other TaskManagers' logs, or the JobManager's line with “(ranges=…)”",
      splits[0],
    ),
  ];
}
