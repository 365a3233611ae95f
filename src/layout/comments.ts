import type { Span } from '../core/base/finding.ts';

/* `keyspan: layout …`, which lets a layout live beside its job. */

export interface LayoutComment extends Span {
  readonly text: string;
}

const LAYOUT_COMMENT = /(?:--|\/\/|\/\*|[#*]) {0,8}keyspan: {0,8}layout\b:?(.*)/g;

/** Each span is that of the layout itself. */
export function layoutComments(source: string): LayoutComment[] {
  if (!source.includes('keyspan:')) return [];
  return Array.from(source.matchAll(LAYOUT_COMMENT), ({ 0: whole, 1: rest, index }) => {
    const text = rest!.split(/\*\/|-->/, 1)[0]!.trim();
    const from = index + whole.length - rest!.trimStart().length;
    return { text, from, to: from + text.length };
  });
}

/** The last one above a scan. One that stands above other tables' declarations is theirs, so the scan's own table then counts. */
export function commentFor(
  source: string,
  comments: readonly LayoutComment[],
  place?: Span,
  table?: Span,
): LayoutComment | undefined {
  const above = (span: Span | undefined): LayoutComment | undefined =>
    comments.findLast(({ from }) => from < (span?.from ?? Infinity));
  const nearest = above(place);
  const isOfOtherTable =
    nearest &&
    table &&
    place &&
    table.from < nearest.from &&
    /\bCREATE\s+(?:TEMPORARY\s+)?TABLE\b/i.test(source.slice(nearest.to, place.from));
  return isOfOtherTable ? above(table) : nearest;
}
