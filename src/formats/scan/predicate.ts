import { coalesce } from '../../ranges/coalesce.ts';
import { intersectAll } from '../../ranges/intersect.ts';
import type { RowRange } from '../../ranges/range.ts';
import type { Predicate } from './model.ts';

/** AND intersects and OR unites. The result is coalesced. */
export function rangesOf(predicate: Predicate): readonly RowRange[] {
  if (predicate.kind === 'test') return predicate.ranges;
  const parts = predicate.parts.map(rangesOf);
  return predicate.kind === 'all' ? intersectAll(parts) : coalesce(parts.flat());
}
