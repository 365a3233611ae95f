import { isNeed } from '../../../code/causes.ts';
import { attempt, InputError, isFatal, type Diagnostic, type Edit, type Span } from '../../../core/base/finding.ts';
import { once } from '../../../core/base/on-demand.ts';
import { WITHHELD_MARK } from '../../../core/base/withheld.ts';
import { GivenValues } from '../../../text/needs.ts';
import type { TemplateSyntax } from '../../../text/templates/contexts.ts';
import type { ScanFormat } from '../../model/format.ts';
import {
  CANNOT_TELL,
  type ConditionLeaf,
  factsOfCondition,
  leavesOf,
  mapCondition,
} from '../../model/key-conditions.ts';
import { mapScans, scansIn, single, type ScanList } from '../../model/reading.ts';
import {
  contextOf,
  failedScan,
  rangesWritten,
  unseenScan,
  waitingFor,
  whereOf,
  type Scan,
  type ScanContext,
} from '../../model/scan.ts';
import { PlaceholderEdits } from './placeholder-edits.ts';
import { projected, projectedDiagnostic } from './projected.ts';
import { NAME_STAND_IN_LEAD, STAND_IN, Template, type UnfilledPlaceholder, type UnknownSpan } from './template.ts';

/* A placeholder without a value is only a need where what is read depends on it. */

type Reader = (text: string) => ScanList;

/** The scans of one filling, or else the error that stopped its reader. */
interface FilledReading {
  readonly list: ScanList | undefined;
  readonly scans: readonly Scan[];
  readonly error: Diagnostic | undefined;
}

/** Past this many other fillings, every placeholder that is still in question counts as a need. */
const MOST_TRIALS = 60;

/** A format's reader, for text that may be a template. */
export function withPlaceholders(syntaxOf: (text: string) => TemplateSyntax, read: Reader): ScanFormat['read'] {
  return (text, given) => readTemplate(text, syntaxOf(text), read, given);
}

export function readTemplate(
  text: string,
  syntax: TemplateSyntax,
  read: Reader,
  given: GivenValues,
  holes: readonly UnknownSpan[] = [],
): ScanList {
  const mayHaveTags =
    holes.length > 0 ||
    ['${', '{{', '{%', '{#', WITHHELD_MARK].some((mark) => text.includes(mark)) ||
    (syntax === 'bash' && text.includes('$'));
  const template = mayHaveTags ? new Template(text, syntax, given, holes) : undefined;
  if (!template?.placeholders.length) return read(text);

  const filled = template.fill();
  const { projection, gaps } = filled;
  const shown = new Map(gaps.map(({ standIn, name }) => [standIn.replace('ks', ''), `\${${name}}`]));
  const restored = (said: string): string =>
    said.replace(STAND_IN, (standIn) => shown.get(standIn.replace('ks', '')) ?? standIn);
  const placeholderEdits = new PlaceholderEdits(text, syntax, filled.substitutions);
  const first = readingOf(read, projection.text);
  const open = syntax === 'sql' ? gaps.filter((gap) => shapesTheScript(projection.text, gap)) : [];
  if (!first.list) {
    const blamed = [
      ...open,
      ...gaps.filter((gap) => gap.isCondition || isBlamedBy(first.error!, gap, projection.text)),
    ];
    if (blamed.length > 0) return single(stoppedBy(blamed, {}));
    throw new InputError(restoredIn(projectedDiagnostic(first.error!, projection), restored, placeholderEdits));
  }

  const deciding = decidingNames(first, [...new Set(gaps.map(({ name }) => name))], (varied) =>
    readingOf(read, template.fill(varied).projection.text),
  );
  const withOtherStandIns = once(
    () => readingOf(read, template.fill(new Set(gaps.map(({ name }) => name))).projection.text).scans,
  );
  const list = mapScans(first.list, (filledScan, at) => {
    const scan = gaps.length > 0 ? withoutOpenFilters(filledScan, () => withOtherStandIns()[at]) : filledScan;
    const fatal = scan.diagnostics.filter(isFatal);
    const isNeeded = (gap: UnfilledPlaceholder): boolean =>
      deciding[at]!.has(gap.name) ||
      decidesWhere(projection.text, scan, gap) ||
      (gap.standIn !== '' && scan.diagnostics.some(({ subject }) => subject?.includes(gap.standIn))) ||
      fatal.some((each) => isBlamedBy(each, gap, projection.text));
    const outer = withoutStandIns(projected(scan, projection), restored, placeholderEdits);
    const needed = [...open, ...gaps.filter(isNeeded)];
    return needed.length > 0
      ? stoppedBy(needed, contextOf(outer))
      : { ...outer, diagnostics: [...outer.diagnostics, ...filled.doubts] };
  });
  if (list.kind === 'single') return list;
  const withStandIns = (name: string): string =>
    name.replace(/\$\{([^}]*)\}/g, (whole, own) => gaps.find((gap) => gap.name === own)?.standIn ?? whole);
  return {
    ...list,
    scans: list.scans.map((scan) => ({ ...scan, name: restored(scan.name) })),
    indexOfAlias: (name) => list.indexOfAlias?.(withStandIns(name)) ?? -1,
  };
}

/** A filter that changes with the stand-ins has a placeholder in it, and is not known. */
function withoutOpenFilters(scan: Scan, varied: () => Scan | undefined): Scan {
  if (scan.kind !== 'ranges' || !scan.condition) return scan;
  const other = varied();
  const steady = new Set(
    leavesOf(other?.kind === 'ranges' ? other.condition : undefined).map(({ leaf }) => factsOfCondition(leaf)),
  );
  const isSteady = (leaf: ConditionLeaf): boolean => leaf.kind === 'cells' || steady.has(factsOfCondition(leaf));
  return { ...scan, condition: mapCondition(scan.condition, (leaf) => (isSteady(leaf) ? leaf : CANNOT_TELL)) };
}

function readingOf(read: Reader, text: string): FilledReading {
  const errors: Diagnostic[] = [];
  const list = attempt(errors, () => read(text));
  return { list, scans: list ? scansIn(list).map((scan) => scan.read()) : [], error: errors[0] };
}

/** For each scan, the names whose other stand-in changes its ranges. Tries them all at once, then halves. */
function decidingNames(
  first: FilledReading,
  names: readonly string[],
  vary: (names: ReadonlySet<string>) => FilledReading,
): Set<string>[] {
  const factsOf = (scan: Scan | undefined): string =>
    JSON.stringify(scan ? [rangesWritten(scan), whereOf(scan)?.pushed.length === 0] : null);
  const facts = names.length > 0 ? first.scans.map(factsOf) : [];
  const deciding = facts.map(() => new Set<string>());
  let trials = 0;
  const settle = (some: readonly string[], suspects: readonly number[]): void => {
    if (some.length === 0 || suspects.length === 0) return;
    trials++;
    const isOutOfTrials = trials > MOST_TRIALS;
    const scans = isOutOfTrials ? [] : vary(new Set(some)).scans;
    const changed = suspects.filter((at) => scans.length !== facts.length || factsOf(scans[at]) !== facts[at]);
    if (some.length === 1 || isOutOfTrials) {
      for (const at of changed) for (const name of some) deciding[at]!.add(name);
      return;
    }
    const half = Math.floor(some.length / 2);
    settle(some.slice(0, half), changed);
    settle(some.slice(half), changed);
  };
  settle(names, [...facts.keys()]);
  return deciding;
}

function isBlamedBy({ span }: Diagnostic, { at }: UnfilledPlaceholder, text: string): boolean {
  // A reader may only notice at the next word.
  return (
    span !== undefined &&
    at.from <= span.to &&
    (span.from <= at.to || (span.from - at.to < 200 && /^\W*$/.test(text.slice(at.to, span.from))))
  );
}

const BEFORE_NAME =
  /(?:\b(?:TABLE|EXISTS|INTO|OVERWRITE|FROM|JOIN|VIEW|USE|CATALOG|DATABASE|AS|SELECT|LIKE)\s+|[\w.])$/i;
const BEFORE_SETTING = /'(connector|scan\.mode|scan\.row-key-encoding|execution\.runtime-mode)'\s*=\s*'$/;

/** Whether it may stand for more than a name or a value, or for a setting that no stand-in can try. */
function shapesTheScript(text: string, { at, standIn, surrounding }: UnfilledPlaceholder): boolean {
  const before = text.slice(Math.max(0, at.from - 80), at.from);
  if (surrounding === '') return standIn.startsWith('ks') && !BEFORE_NAME.test(before) && !isInWhere(text, at);
  const setting = BEFORE_SETTING.exec(before)?.[1];
  return setting !== undefined && (!setting.startsWith('execution') || /\bWATERMARK\b/i.test(text));
}

/** There it is left to the scan that the clause belongs to. */
function isInWhere(text: string, { from }: Span): boolean {
  return /\b(?:WHERE|AND|OR|NOT)[\s(]*$/i.test(text.slice(Math.max(0, from - 80), from));
}

/** A comparison, LIKE, IN or BETWEEN that the text ends inside of. Its group is the column's name. */
const COLUMN_TEST =
  /(?:^|\b(?:AND|OR|NOT)\b|\()\s*(?:[\w`]+\.)*`?([a-z_]\w*)`?\s*(?:[<>=!]+|(?:NOT\s+)?(?:LIKE|IN\s*\([^()]*|BETWEEN(?:\s+\S{1,80}\s+AND)?))\s{0,80}(?:\w{1,80}\s{0,80})?(?:'[^']*)?$/i;

/** In WHERE, only what another column is compared with cannot change the ranges. */
function decidesWhere(text: string, scan: Scan, { at, isCondition, isWithheld }: UnfilledPlaceholder): boolean {
  const where = whereOf(scan);
  if (scan.kind !== 'ranges' || !where || isCondition || at.to <= where.from || at.from >= where.to) return false;
  // A withheld text is one literal, so it only counts in a test of the key that is evaluated.
  if (isWithheld) {
    const holds = (span: Span | undefined): boolean => span !== undefined && span.from <= at.from && at.to <= span.to;
    const isEvaluated = !scan.diagnostics.some(({ code, span }) => code === 'upper-bound' && holds(span));
    return where.pushed.length === 0 || (where.tests.some(holds) && isEvaluated);
  }
  const column = COLUMN_TEST.exec(text.slice(Math.max(where.from, at.from - 300), at.from))?.[1];
  const mayBeKey = column === undefined || column === scan.keyColumn?.name || column.startsWith(NAME_STAND_IN_LEAD);
  return mayBeKey || where.pushed.length === 0;
}

function stoppedBy(gaps: readonly UnfilledPlaceholder[], context: ScanContext): Scan {
  const causes = gaps.flatMap((gap) => gap.causes);
  const needs = causes.filter(isNeed);
  if (needs.length > 0) return waitingFor(needs, context);
  const diagnostics = causes.filter((cause): cause is Diagnostic => !isNeed(cause));
  return diagnostics.some(isFatal) ? failedScan(diagnostics, context) : unseenScan(diagnostics, context);
}

type Restore = (text: string) => string;

function hasNoStandIn(edits: readonly Edit[], restored: Restore): boolean {
  return edits.every(({ insert }) => restored(insert) === insert);
}

function restoredIn(diagnostic: Diagnostic, restored: Restore, placeholders: PlaceholderEdits): Diagnostic {
  const { title, detail, fix } = diagnostic;
  const own = { ...diagnostic, title: restored(title), detail: restored(detail) };
  if (!fix || 'replacements' in fix) return own;
  const edits = placeholders.restored(fix.edits);
  return { ...own, fix: hasNoStandIn(edits, restored) ? { ...fix, label: restored(fix.label), edits } : undefined };
}

function withoutStandIns(scan: Scan, restored: Restore, placeholders: PlaceholderEdits): Scan {
  const settings = Object.entries(scan.settings ?? {}).filter(([, value]) => restored(String(value)) === String(value));
  const common = {
    settings: Object.fromEntries(settings),
    diagnostics: scan.diagnostics.map((each) => restoredIn(each, restored, placeholders)),
  };
  if (scan.kind !== 'ranges') return { ...scan, ...common };
  const { failedNarrowing, edit } = scan;
  return {
    ...scan,
    ...common,
    failedNarrowing: failedNarrowing && { ...failedNarrowing, why: restored(failedNarrowing.why) },
    edit(changes, shift) {
      const removesRange = changes.some(({ after }) => after === null);
      return (edit?.(changes, shift) ?? [])
        .flatMap((candidate) => placeholders.candidatesFor(candidate, removesRange))
        .filter(({ edits }) => hasNoStandIn(edits, restored));
    },
  };
}
