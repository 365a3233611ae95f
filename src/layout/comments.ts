import type { Span } from '../core/base/finding.ts';
import type { Layout } from './layout.ts';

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

const COMMENT_MARKS: Readonly<Record<string, string>> = {
  sql: '--',
  txt: '#',
  sh: '#',
  rb: '#',
  py: '#',
  java: '//',
  go: '//',
  js: '//',
};
/** What some language would act on even in a comment: a line break, Java's escapes, and Python's and Ruby's encoding. */
const LEAVES_COMMENT = /[\r\n\u2028\u2029]|\\u|coding[:=]/;

/** A file with the layout above it, unless it has one, or its kind of file can hold none. */
export function withLayoutComment(text: string, extension: string, layout: Layout | undefined): string {
  const mark = COMMENT_MARKS[extension];
  if (!mark || !layout || layout.isSchema || LEAVES_COMMENT.test(layout.text) || layoutComments(text).length > 0)
    return text;
  return `${mark} keyspan: layout ${layout.text}\n${text}`;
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
