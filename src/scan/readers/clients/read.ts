import { References } from '../../../code/references.ts';
import { explore } from '../../../code/run/explore.ts';
import type { Library } from '../../../code/run/model.ts';
import type { Program, WithProgram } from '../../../code/tree.ts';
import { syntaxError, uncertain, type Diagnostic, type Span } from '../../../core/base/finding.ts';
import { LIMITS } from '../../../core/base/limits.ts';
import { lineAround } from '../../../core/base/lines.ts';
import { once } from '../../../core/base/on-demand.ts';
import { groupBy } from '../../../core/base/search.ts';
import { numbered } from '../../../core/base/words.ts';
import { GivenValues, type Values } from '../../../text/needs.ts';
import { mapScans, namedScan, scansIn, type ScanList, type TextReading } from '../../model/reading.ts';
import { failedScan, needsOf, rangesWritten, type Scan } from '../../model/scan.ts';
import { boundEditsOf } from './editing/bounds.ts';
import { doubtUnsure, gathered, sharedParameterNames, withoutTwins } from './gather.ts';
import { isRecordedScan, type RecordedScan } from './objects.ts';
import { scanOf } from './scan-of.ts';
import { readSqlInCode } from './sql/script.ts';
import { isSqlStatement } from './sql/statements.ts';
import { unreadClientIn } from './unread.ts';

/* From a source file to its scans. */

interface FoundScan {
  readonly site: Span;
  /** What it could be called, best first. */
  readonly names: readonly (string | undefined)[];
  /** Set on one that goes after all others. */
  readonly isLast?: boolean;
  read(this: void): Scan;
}

/** Each doubles the readings that are compared. */
const MOST_SWITCHES = 3;

export function readCode(
  text: string,
  program: Program,
  library: Library,
  given: GivenValues,
  withProgram: WithProgram,
): TextReading {
  const { results, filled, switches, isOfOthers } = explore(text, program.statements, library, given);
  const byEntryPoint = results.map((own) => gathered(own.filter(isRecordedScan)));
  const entryPointOf = new Map(byEntryPoint.flatMap((own, at) => own.map((each) => [each, at])));
  const recorded = byEntryPoint.flat();
  const strong = recorded.filter(({ isWeak }) => !isWeak);
  const sqlIn = (own: typeof results, values: GivenValues): ScanList | undefined =>
    readSqlInCode(
      text,
      own.map((each) => each.filter(isSqlStatement)),
      values,
    );
  const sqlWith = (values: GivenValues): ScanList | undefined =>
    sqlIn(explore(text, program.statements, library, values).results, values);
  const written = sqlIn(results, given);
  const sql = written && withoutIdleSwitches(written, switches, (more) => sqlWith(given.with(more)));
  const scans = withoutTwins(strong.length > 0 || sql ? strong : recorded);
  const unsure = doubtUnsure(scans);
  const slips = unownedErrors(text, program, scans);
  const client = unreadClientIn(text);
  if (scans.length === 0 && !sql) return { kind: 'no-scan', diagnostics: [client ?? noScan(program)] };
  const [slip] = program.errors;
  const besideSlip = (scan: Scan): Scan =>
    slip && scan.kind === 'ranges' ? { ...scan, diagnostics: [...scan.diagnostics, slipElsewhere(slip.error)] } : scan;
  if (sql && scans.length === 0 && !client) return mapScans(sql, besideSlip);

  const boundEdits = boundEditsOf(
    scans.flatMap(({ keys }) => keys.ranges),
    given.used.length > 0,
    filled,
  );

  const fileEdits = {
    ...boundEdits,
    references: once(() => withProgram(({ statements }) => new References(text, statements))),
  };
  const parallelism = Number(/\.setParallelism\(\s*(\d{1,9})\s*\)/.exec(text)?.[1]) || undefined;
  const shared = sharedParameterNames(scans, given.used);
  const found: FoundScan[] = [
    ...scans.map((scan): FoundScan => ({
      site: scan.site,
      names: scan.names,
      isLast: unsure.has(scan),
      read: () => ({
        ...besideSlip(scanOf(scan, fileEdits, parallelism, shared)),
        ignoresValue: (name) => isOfOthers(entryPointOf.get(scan)!, name),
      }),
    })),
    ...(sql ? scansIn(sql) : []).map((scan) => ({
      site: scan.read().place ?? { from: 0, to: 0 },
      names: [scan.name],
      read: () => besideSlip(scan.read()),
    })),
    ...[...slips, ...(client ? [client] : [])].map((error) => ({
      site: error.span!,
      names: [error === client ? 'other client' : 'syntax error'],
      isLast: true,
      read: () => failedScan([error], { place: error.span }),
    })),
  ].sort((a: FoundScan, b: FoundScan) => Number(a.isLast ?? 0) - Number(b.isLast ?? 0) || a.site.from - b.site.from);
  return {
    kind: 'named',
    scans: namesFor(found).map((name, at) => namedScan(name, found[at]!.read)),
    indexOfAlias: (wanted) => (found.length === 1 ? 0 : found.findIndex(({ names }) => names.includes(wanted))),
    noSuchName: 'The code has no scan named',
  };
}

/** A condition that only adds an option such as a cache's is not asked for, once the scan is the same on all its sides. */
function withoutIdleSwitches(
  list: ScanList,
  switches: ReadonlySet<string>,
  reread: (more: Values) => ScanList | undefined,
): ScanList {
  const needed = new Set(scansIn(list).flatMap(({ read }) => needsOf(read()).map(({ name }) => name)));
  const names = [...needed].filter((name) => switches.has(name));
  if (names.length === 0 || names.length > MOST_SWITCHES) return list;
  const variants = Array.from({ length: 2 ** names.length }, (_, bits) =>
    reread(Object.fromEntries(names.map((name, at) => [name, String(((bits >> at) & 1) === 1)]))),
  );
  const factsOf = (variant: ScanList | undefined): string =>
    JSON.stringify(
      variant &&
        scansIn(variant).map(({ read }) => [
          read().kind,
          rangesWritten(read()),
          read().settings,
          read().diagnostics.map(({ code }) => code),
        ]),
    );
  const [first] = variants;
  const isSettled = first && scansIn(first).every(({ read }) => read().kind === 'ranges');
  return isSettled && new Set(variants.map(factsOf)).size === 1 ? first : list;
}

/** An error stops the scans in its function, or on the lines beside it. Gives the first one that stops none. */
function unownedErrors(text: string, { errors }: Program, scans: readonly RecordedScan[]): Diagnostic[] {
  const owned = new Set(scans.flatMap(({ keys }) => keys.causes));
  const unowned = errors.slice(0, LIMITS.nesting).filter(({ error }) => {
    const at = error.span!;
    const near = {
      from: lineAround(text, Math.max(0, lineAround(text, at.from).from - 1)).from,
      to: lineAround(text, at.to).to,
    };
    const hit = scans.filter(({ site, keys, within }) =>
      within
        ? within.from <= at.from && at.from <= within.to
        : [site, ...keys.ranges].some((span) => span.from <= near.to && span.to >= near.from),
    );
    for (const { keys } of hit) keys.doubt(error);
    return hit.length === 0 && !owned.has(error);
  });
  return unowned.slice(0, 1).map(({ error }) => error);
}

function slipElsewhere({ title, span }: Diagnostic): Diagnostic {
  return uncertain('The code has a syntax error, which may hide a change to this scan', `${title}.`, 'mend it', span);
}

function noScan({ errors: [first] }: Program): Diagnostic {
  const looked =
    "Keyspan looks for the reads of the Bigtable and HBase clients, the connector's builder, and Flink SQL on such a table.";
  if (first) return { ...first.error, detail: `${first.error.detail} No scan was found, and this may hide one.` };
  return syntaxError('The code holds no scan that Keyspan knows', undefined, looked).diagnostic;
}

/** Each gets the first of its names that no other has in that place, or else its first with a number. */
function namesFor(found: readonly FoundScan[]): string[] {
  const tally = groupBy(
    found.flatMap(({ names }) => [...new Set(names)]),
    (name) => name,
  );
  return numbered(
    found.map(({ names }) => {
      const known = names.filter((name): name is string => Boolean(name));
      return known.find((each) => tally.get(each)!.length === 1) ?? known[0] ?? 'scan';
    }),
  );
}
