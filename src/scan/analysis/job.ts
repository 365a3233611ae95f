import { attempt, isFatal, type Diagnostic } from '../../core/base/finding.ts';
import { checkedText, LineIndex } from '../../core/base/lines.ts';
import { coalesce, coalesceInOrder, type Ordered } from '../../core/ranges/coalesce.ts';
import { intersectCoalesced } from '../../core/ranges/intersect.ts';
import { isEmpty, WHOLE_TABLE, type RowRange } from '../../core/ranges/range.ts';
import { AS_BYTES, type Wording } from '../../core/ranges/wording.ts';
import { commentFor, type LayoutComment, layoutComments } from '../../layout/comments.ts';
import type { KnownLayout } from '../../layout/in-use.ts';
import { layoutOrProblem, readLayout, usableLayout } from '../../layout/read-layout.ts';
import { wordingOf } from '../../layout/tell/spoken.ts';
import { GivenValues, type Steering, type Used, type Values } from '../../text/needs.ts';
import type { ChangeStream } from '../model/change-stream.ts';
import type { RowFilter } from '../model/filters.ts';
import type { ScanFormat } from '../model/format.ts';
import type { KeyCondition } from '../model/key-conditions.ts';
import type { SourcedRange } from '../model/ranges.ts';
import { hasScans, mapScans, type TextReading } from '../model/reading.ts';
import { configuredIn, placeOf, type Scan, whereOf } from '../model/scan.ts';
import type { Where } from '../model/where.ts';
import { readText, unreadable } from '../readers/index.ts';
import { chooseScan, type ScanChoice, type WantedScan } from './choice.ts';
import { commandsOf, withOneCommand } from './commands.ts';

/** A text, as its format has read it. */
export interface JobText {
  readonly request: JobRequest;
  readonly source: string;
  readonly lines: LineIndex;
  readonly format: ScanFormat;
  readonly reading: TextReading;
  /** The given values that the text has a use for. */
  readonly given: readonly Used[];
  readonly layoutComments: readonly LayoutComment[];
}

/** One scan of a text: what the source alone decides. */
export interface Job extends JobText {
  readonly scan: Scan;
  readonly choice: ScanChoice | undefined;
  /** Set when this is one command of several: all of them together. */
  readonly union?: Job;
  readonly layout: KnownLayout | undefined;
  /** What is wrong with the layout in the comment that holds for it. */
  readonly layoutProblem: Diagnostic | undefined;
  readonly wording: Wording;
  /** The configured ranges as the text has them, empty ones included. Null stands for the whole table. */
  readonly written: readonly SourcedRange[] | null;
  readonly second: readonly SourcedRange[] | undefined;
  readonly where: Where | undefined;
  readonly rowFilters: readonly RowFilter[];
  readonly condition: KeyCondition | undefined;
  readonly stream: ChangeStream | undefined;
  /** Without the empty ranges. */
  readonly configured: readonly SourcedRange[];
  /** What coalescing them found out on the way. */
  readonly ordered: Ordered;
  readonly coalesced: readonly RowRange[];
  /** What WHERE or the second union admits. */
  readonly filter: readonly RowRange[] | null;
  readonly read: readonly RowRange[];
}

export interface JobRequest extends WantedScan {
  readonly source: string;
  /** Detected when absent. */
  readonly format?: string;
  /** The index of one of the chosen scan's shell commands, to be read alone. */
  readonly command?: number;
  readonly values?: Values;
  /** A layout's line, or a row key schema. It wins over one in a comment. */
  readonly layout?: string;
  /** Set while the user is typing it, so that a fault in it costs only the parts. */
  readonly isLayoutOptional?: boolean;
  readonly showsBytes?: boolean;
}

/** With `errors`, the text could not even be taken in. */
export function readJob(request: JobRequest, errors: Diagnostic[] = []): Job {
  const job = chosenJob(readJobText(request, undefined, errors), request);
  return request.command === undefined ? job : commandJob(job, request.command);
}

/** The union itself, where it has no such command. */
export function commandJob(union: Job, command: number): Job {
  const commands = commandsOf(union);
  if (commands.length < 2 || !commands[command]) return union;
  const { reading } = readJobText({ ...union.request, source: withOneCommand(union.source, commands, command) });
  if (!hasScans(reading)) return union;
  // What is left of the other commands' lines is nothing that the user should hear of.
  const quiet = mapScans(reading, (scan) => ({
    ...scan,
    diagnostics: scan.diagnostics.filter(({ code }) => code !== 'skipped-lines'),
  }));
  const request = { ...union.request, command };
  return { ...chosenJob({ ...union, request, reading: quiet }, { table: union.choice?.chosen }), union };
}

export function readJobText(request: JobRequest, steering?: Steering, errors: Diagnostic[] = []): JobText {
  const source = attempt(errors, () => checkedText(request.source)) ?? '';
  const given = new GivenValues(request.values, steering);
  const layout = request.layout?.trim()
    ? attempt(request.isLayoutOptional ? [] : errors, () => readLayout(request.layout!), 'layout')
    : undefined;
  const { format, reading } = errors.length > 0 ? unreadable(errors) : readText(source, request.format, given, layout);
  return {
    request,
    source,
    lines: new LineIndex(source),
    format,
    reading,
    given: given.used,
    layoutComments: layoutComments(source),
  };
}

function layoutOfScan(
  { request, source, layoutComments: comments }: JobText,
  scan: Scan,
): Pick<Job, 'layout' | 'layoutProblem' | 'wording'> {
  const given = usableLayout(request.layout);
  const comment = given ? undefined : commentFor(source, comments, placeOf(scan), scan.tablePlace);
  const found = given ?? (comment && layoutOrProblem(comment.text));
  if (found && !('code' in found))
    return {
      layout: { layout: found, origin: given ? 'given' : 'comment' },
      layoutProblem: undefined,
      wording: request.showsBytes ? AS_BYTES : wordingOf(found),
    };
  const { from = 0, to = comment?.text.length ?? 0 } = found?.span ?? {};
  const layoutProblem =
    found && !scan.diagnostics.some(isFatal)
      ? { ...found, span: { from: comment!.from + from, to: comment!.from + to } }
      : undefined;
  return { layout: undefined, layoutProblem, wording: AS_BYTES };
}

function chosenJob(text: JobText, wanted: WantedScan): Job {
  const { scan, choice } = chooseScan(text.reading, text.lines, wanted);
  return jobOf(text, scan, choice);
}

export function jobOf(text: JobText, scan: Scan, choice?: ScanChoice): Job {
  const { request, source, lines, format, reading, given } = text;
  const written = configuredIn(scan);
  const { configured, ordered } = withoutIdleRanges(text, written ?? []);
  const coalesced = written ? ordered.merged : [WHOLE_TABLE];

  const { intersectedWith, condition, rowFilters = [] } = scan.kind === 'ranges' ? scan : {};
  const second = intersectedWith?.kind === 'union' ? intersectedWith.ranges : undefined;
  const where = whereOf(scan);
  const filter = second ? coalesce(second.map(({ range }) => range)) : (where?.pushed ?? null);
  const admitted = filter ? intersectCoalesced(coalesced, filter) : coalesced;
  return {
    request,
    source,
    lines,
    format,
    reading,
    given,
    layoutComments: text.layoutComments,
    ...layoutOfScan(text, scan),
    scan,
    choice,
    written,
    second,
    where,
    rowFilters,
    condition,
    stream: scan.kind === 'stream' ? scan.stream : undefined,
    configured,
    ordered,
    coalesced,
    filter,
    read: scan.diagnostics.some(isFatal) ? [] : admitted,
  };
}

/** Without empty ranges and repeated lines. Both are rare, and coalescing finds them on its way. */
function withoutIdleRanges(text: JobText, items: readonly SourcedRange[]): Pick<Job, 'configured' | 'ordered'> {
  const ordered = coalesceInOrder(items.map(({ range }) => range));
  const mayRepeat = text.format.dropsRepeats && ordered.merged.length < items.length;
  const repeats = mayRepeat ? repeatedLines(text.source, items, ordered) : new Set();
  if (!ordered.hasEmpty && repeats.size === 0) return { configured: items, ordered };
  const configured = items.filter((item) => !isEmpty(item.range) && !repeats.has(item));
  return { configured, ordered: coalesceInOrder(configured.map(({ range }) => range)) };
}

/** A repeated line changes nothing. Repeats have one start, so only such neighbours in key order are compared. */
function repeatedLines(
  source: string,
  items: readonly SourcedRange[],
  { order, repeatsStart }: Ordered,
): Set<SourcedRange> {
  const repeats = new Set<SourcedRange>();
  // One command with a filter can give several ranges.
  const identityOf = ({ from, to, range }: SourcedRange): string => `${source.slice(from, to)} ${range.end}`;
  let seen: Set<string> | undefined;
  for (let at = 1; at < order.length; at++) {
    if (!repeatsStart(at)) {
      seen = undefined;
      continue;
    }
    const before = items[order[at - 1]!]!;
    const item = items[order[at]!]!;
    seen ??= new Set([identityOf(before)]);
    if (seen.has(identityOf(item))) repeats.add(item);
    seen.add(identityOf(item));
  }
  return repeats;
}

/** Of a baseline with several tables, the job's own is compared unless the user has chosen. */
export function readBaseline(request: JobRequest, { scan, choice, layout }: Job, read = readJob): Job {
  const first = read(
    layout?.origin === 'comment' && !layoutComments(request.source)[0]
      ? { ...request, layout: layout.layout.text }
      : request,
  );
  const { names = [], chosen } = first.choice ?? {};
  const table = [choice?.chosen, scan.settings?.table].find((name) => name !== undefined && names.includes(name));
  return request.table === undefined && request.line === undefined && table !== undefined && table !== chosen
    ? chosenJob(first, { table })
    : first;
}

/** The given values that may bear on the chosen scan. */
export function valuesOf({ given, scan }: Job): Used[] {
  return given.filter(({ name }) => !scan.ignoresValue?.(name));
}

/** The ranges that the user wrote, in all of a scan's lists. */
export function writtenRanges(
  { written, second, where }: Job,
  holds: (item: SourcedRange, list: readonly SourcedRange[]) => boolean,
): SourcedRange[] {
  return [written, second, where?.ranges].flatMap(
    (items) => items?.filter((item) => !item.isByParts && holds(item, items)) ?? [],
  );
}
