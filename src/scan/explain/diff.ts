import { quote } from '../../core/base/words.ts';
import { isWholeTable } from '../../core/ranges/range.ts';
import type { Layout } from '../../layout/layout.ts';
import type { ScanAnalysis } from '../analysis/analyse.ts';
import { compareReads, summarise, type ReadComparison } from '../analysis/comparison.ts';
import type { ListedScan } from '../analysis/every-scan.ts';
import { scanHeadline } from './verdict.ts';

/* What a change to a file does to each of its scans. */

export interface ScanChange {
  readonly name: string;
  /** Undefined for a scan that only one side has. */
  readonly before: ListedScan | undefined;
  readonly after: ListedScan | undefined;
  /** Null when a side has no answer. */
  readonly comparison: ReadComparison | null;
}

/** Scans are paired by name, unless each side has just one. */
export function changesBetween(before: readonly ListedScan[], after: readonly ListedScan[]): ScanChange[] {
  const change = (old: ListedScan | undefined, next: ListedScan | undefined): ScanChange => ({
    name: (next ?? old)!.name,
    before: old,
    after: next,
    comparison:
      old?.analysis.hasFailed || next?.analysis.hasFailed
        ? null
        : compareReads(old?.analysis.read ?? [], next?.analysis.read ?? []),
  });
  if (before.length === 1 && after.length === 1) return [change(before[0], after[0])];
  const oldByName = new Map(before.map((scan) => [scan.name, scan]));
  const newNames = new Set(after.map(({ name }) => name));
  return [
    ...after.map((scan) => change(oldByName.get(scan.name), scan)),
    ...before.filter(({ name }) => !newNames.has(name)).map((scan) => change(scan, undefined)),
  ];
}

export function isChanged({ comparison }: ScanChange): boolean {
  return comparison !== null && comparison.added.length + comparison.dropped.length > 0;
}

/** Such as "Adds 1 range, and now reads the whole table". */
export function describeChange(change: ScanChange): string {
  const { before, after, comparison } = change;
  if (!comparison) return 'Cannot be compared';
  if (!before) return `Is new. ${scanHeadline(after!.analysis)}`;
  if (!after) return 'Is gone';
  const { headline } = summarise(comparison, 0, layoutOfChange(change));
  return isChanged(change) && isWholeTable(after.analysis.read)
    ? `${headline}, and now reads the whole table`
    : headline;
}

export function layoutOfChange({ before, after }: ScanChange): Layout | undefined {
  return (after?.analysis.layout ?? before?.analysis.layout)?.layout;
}

/** What has changed beside the keys that are read. */
export function caveatsOfChange({ name, before, after }: ScanChange): string[] {
  if (!before || !after) return [];
  const [old, next] = [before.analysis, after.analysis];
  const filtersOf = ({ rowFilters, source }: ScanAnalysis): string =>
    rowFilters.map(({ from, to }) => source.slice(from, to)).join('\n');
  const hasNewLayout = old.layout && next.layout && old.layout.layout.text !== next.layout.layout.text;
  const [was, is] = [old, next].map(({ scan }) => scan.settings?.table);
  return [
    ...(was && is && was !== is
      ? [`${quote(name)} now reads the table ${quote(is)}, and no longer ${quote(was)}.`]
      : []),
    ...(filtersOf(old) === filtersOf(next)
      ? []
      : [`${quote(name)} has other filters, which drop rows after they are read. Those are not compared.`]),
    ...(hasNewLayout ? [`${quote(name)} has another key layout. Both sides are shown with the new one.`] : []),
  ];
}
