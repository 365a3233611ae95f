import { messageOf } from '../core/base/finding.ts';
import { parseRowKey } from '../core/keys/escaped.ts';
import { prefixRange, type RowRange, singleKey } from '../core/ranges/range.ts';
import { declaredLayout } from '../layout/in-use.ts';
import type { Layout } from '../layout/layout.ts';
import { opensAsQuery } from '../layout/query/clauses.ts';
import { isLeadingParts, keyGivenByParts } from '../layout/query/typed-key.ts';
import type { ScanAnalysis } from '../scan/analysis/analyse.ts';
import { UsageError } from './usage-error.ts';

/** Those that are given, and those that a key column's type amounts to. */
export function layoutsOf(analyses: readonly ScanAnalysis[]): Layout[] {
  const declared = ({ scan: { keyColumn } }: ScanAnalysis): Layout | undefined =>
    keyColumn && declaredLayout(keyColumn.name, keyColumn.type, [])?.layout;
  return [...new Set(analyses.flatMap((analysis) => analysis.layout?.layout ?? declared(analysis) ?? []))];
}

/** One key, or with leading parts alone all the keys that have them. Parts are those of the first layout that has them. */
export function keysOption(flag: string, text: string, layouts: readonly Layout[]): RowRange {
  const layout =
    layouts.find(({ parts }) =>
      opensAsQuery(
        text,
        parts.map(({ name }) => name),
      ),
    ) ?? layouts[0];
  try {
    const byParts = layout && keyGivenByParts(layout, text);
    return byParts !== undefined && isLeadingParts(layout!, byParts)
      ? prefixRange(byParts)
      : singleKey(byParts ?? parseRowKey(text));
  } catch (error) {
    throw new UsageError(`${flag} ${text}: ${messageOf(error)}`);
  }
}
