import { messageOf } from '../core/base/finding.ts';
import { parseRowKey } from '../core/keys/escaped.ts';
import { prefixRange, type RowRange, singleKey } from '../core/ranges/range.ts';
import type { Layout } from '../layout/layout.ts';
import { opensAsQuery } from '../layout/query/clauses.ts';
import { isLeadingParts, keyGivenByParts } from '../layout/query/typed-key.ts';
import { UsageError } from './usage-error.ts';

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
