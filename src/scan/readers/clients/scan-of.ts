import { isNeed } from '../../../code/causes.ts';
import { textAt } from '../../../code/run/values.ts';
import { attempt, isFatal, type Diagnostic } from '../../../core/base/finding.ts';
import { checkCount, LIMITS } from '../../../core/base/limits.ts';
import { quote } from '../../../core/base/words.ts';
import { isWholeTable } from '../../../core/ranges/range.ts';
import { qualifiedName } from '../../../text/needs.ts';
import { failedNarrowingOf } from '../../model/filters.ts';
import { failedScan, unseenScan, waitingFor, type Scan } from '../../model/scan.ts';
import { prefixBesideBounds } from '../flink/options/mistakes.ts';
import { codeEditor, type FileEdits } from './editing/editor.ts';
import { completed } from './editing/imports.ts';
import type { RecordedScan } from './objects.ts';
import type { CodeRange } from './scan-builder.ts';

/** `shared` are the names that parameters of several functions have. */
/** Bigtable's clients read the same keys either way, so these calls are not followed. */
const REVERSES_A_READ = /\.reversed\(\s*(?!false\b)\w|\bReverseScan\(/;

export function scanOf(
  { keys, site, table, isHBase, caller }: RecordedScan,
  fileEdits: FileEdits,
  parallelism: number | undefined,
  shared: ReadonlySet<string>,
): Scan {
  const { text, library } = keys.machine;
  const withImports = (finding: Diagnostic): Diagnostic => {
    const { fix } = finding;
    if (!fix || 'replacements' in fix) return finding;
    const edits = completed(text, library.language, fileEdits.references(), fix.edits);
    return { ...finding, fix: edits ? { ...fix, edits } : undefined };
  };
  const base = { place: site, settings: { table, parallelism }, keyLimit: isHBase ? LIMITS.keyBytes : undefined };
  const diagnostics = [
    ...keys.causes.filter((cause): cause is Diagnostic => !isNeed(cause)),
    ...keys.findings.map(withImports),
  ];
  const needs = keys.causes
    .filter(isNeed)
    .map((need) => (shared.has(need.name) ? { ...need, name: qualifiedName(need) } : need));
  if (diagnostics.some(isFatal)) return failedScan(diagnostics.filter(isFatal), base);
  if (needs.length > 0) return waitingFor(needs, base);
  const isWhole = keys.isAll || keys.ranges.some(({ range }) => isWholeTable([range]));
  if (keys.isUnknown || (isWhole && keys.isFromOutside))
    return unseenScan(
      diagnostics.filter(({ code }) => code === 'uncertain'),
      base,
      keys.isFromOutside,
    );
  attempt(diagnostics, () => checkCount(keys.ranges.length, 'ranges', site));
  const configured = keys.isAll ? null : keys.ranges.map((item) => ({ spelling: spellingOf(item, text), ...item }));
  const prefixes = configured?.filter(({ kind }) => kind === 'prefix') ?? [];
  const bounds =
    configured?.filter(
      ({ kind, range, isInUnion }) => isInUnion && kind === 'range' && (range.start === '') !== (range.end === ''),
    ) ?? [];
  // That nothing is narrowed says it all.
  const isNotNarrowed = isWhole && (keys.failedNarrowing ?? failedNarrowingOf(keys.rowFilters));
  return {
    ...base,
    kind: 'ranges',
    configured,
    direction: keys.isReversed ? 'down' : REVERSES_A_READ.test(text) ? 'unknown' : undefined,
    rowFilters: keys.rowFilters,
    keyFilters: keys.keyFilters,
    condition: keys.condition,
    caller,
    caveat: caller && `This is for the call ${quote(textAt(keys.machine, caller))}; others may pass other keys.`,
    failedNarrowing: keys.failedNarrowing,
    diagnostics: [
      ...diagnostics.filter(({ code }) => !(isNotNarrowed && code === 'not-pushed')),
      ...prefixBesideBounds({ prefixes, bounds }),
    ],
    edit: codeEditor(keys, fileEdits),
  };
}

function spellingOf({ start, end }: CodeRange, text: string): string {
  const literals = [start, end]
    .flatMap((bound) => (bound?.key.includes('\\') ? (bound.text?.pieces ?? []) : []))
    .flatMap(({ literal }) => literal ?? []);
  return [...new Set(literals)].map(({ from, to }) => text.slice(from, to)).join(' ');
}
