import type { Edit, Span } from '../../core/base/finding.ts';
import { linesOf, trimLine } from '../../core/base/lines.ts';
import { firstWhere } from '../../core/base/search.ts';
import { LONG_NUMBER, mayBeSecret, WITHHELD_MARK } from '../../core/base/withheld.ts';
import { applyEdits } from '../../core/base/edits.ts';
import { timeTextAt } from '../log-time.ts';
import { withoutNoise } from '../noise.ts';
import type { Projection } from '../projection.ts';
import { tagsIn } from '../templates/tags.ts';

/** A stretch of a text that its answer does not seem to need, so that a link may withhold it. */
export interface Passage extends Span {
  /** A literal is withheld whole. A comment is only withheld if it may hold a secret. A line is a command, or a log's. */
  readonly kind: 'literal' | 'comment' | 'line';
  /** What takes its place, where the bare mark would not do. */
  readonly insert?: string;
}

/** Without the space around it. Nothing for what can hold no secret. */
export function passageAt(text: string, { from, to }: Span, kind: Passage['kind'], insert?: string): Passage[] {
  const written = text.slice(from, to);
  const [start, end] = [to - written.trimStart().length, from + written.trimEnd().length];
  const isWithheld = written.replaceAll(/["'\s\\]/g, '') === WITHHELD_MARK;
  return mayBeSecret(written) && !isWithheld ? [{ from: start, to: end, kind, insert }] : [];
}

/** Line breaks stay, so that findings keep their lines. */
export function withholding(text: string, { from, to, insert = WITHHELD_MARK }: Passage): Edit {
  return { from, to, insert: insert + (text.slice(from, to).match(/\\?\n/g)?.join('') ?? '') };
}

/** In text order, without those that lie in another. */
export function outermost<Each extends Span>(spans: readonly Each[]): Each[] {
  const kept: Each[] = [];
  for (const span of spans.toSorted((a, b) => a.from - b.from || b.to - a.to))
    if (span.from >= (kept.at(-1)?.to ?? 0)) kept.push(span);
  return kept;
}

/** Those of `spans`, which are in text order and apart, that share a character with `span`. */
export function overlapping<Each extends Span>(spans: readonly Each[], { from, to }: Span): Each[] {
  const first = firstWhere(0, spans.length, (at) => spans[at]!.to > from);
  return spans.slice(
    first,
    firstWhere(first, spans.length, (at) => spans[at]!.from >= to),
  );
}

/** What is left of a passage around some spans, which are in text order and apart. */
export function without(text: string, passage: Passage, spans: readonly Span[]): Passage[] {
  const cuts = overlapping(spans, passage);
  if (cuts.length === 0) return [passage];
  return [...cuts, undefined].flatMap((cut, at) =>
    passageAt(
      text,
      { from: cuts[at - 1]?.to ?? passage.from, to: Math.max(passage.from, cut?.from ?? passage.to) },
      passage.kind,
    ),
  );
}

/** Each line of a comment is a passage of its own, without the marks that make it a comment. */
export function commentAt(text: string, { from, to }: Span): Passage[] {
  return [...linesOf(text.slice(from, to))].flatMap((line) => {
    const start = line.from + /^\s*(?:<!--|\{#|\{\{(?=-?\s*\/\*)|)[\s/*#!-]*/.exec(line.text)![0].length;
    const end = line.to - (/(?:\*\/(?:\s*-?\}\})?|-->|#\})$/.exec(line.text)?.[0].length ?? 0);
    return passageAt(text, { from: from + start, to: from + Math.max(start, end) }, 'comment');
  });
}

/** A fence, or a line of indented JSON that holds only brackets or a record's time. */
const STRUCTURE = /^(?:[`~]{3}|"@?(?:timestamp|time|ts|receiveTimestamp)"\s*:)/;

/** The whole lines among those that a reader has skipped. Each keeps its time, since that tells when a log ends. */
export function unusedLines(text: string, skipped: readonly Span[]): Passage[] {
  return skipped.flatMap(({ from, to }) => {
    const line = trimLine({ text: text.slice(from, to), from, to });
    const isWhole = (from === 0 || text[from - 1] === '\n') && (text[to] ?? '\n') === '\n';
    if (!isWhole || STRUCTURE.test(line.text) || line.text.endsWith(WITHHELD_MARK)) return [];
    const lead = line.text.startsWith('#') ? '#' : timeTextAt(text, to, from);
    return passageAt(text, line, 'line', `${lead} ${WITHHELD_MARK}`.trim());
  });
}

/** `find` sees a paste without what stands around its content. Of that, the lines outside its fences are passages too. */
export function insideNoise(paste: string, find: (text: string) => readonly Passage[]): Passage[] {
  const { text, diagnostics } = withoutNoise(paste);
  return [
    ...find(text),
    ...unusedLines(
      paste,
      diagnostics.flatMap(({ skipped }) => skipped ?? []),
    ),
  ];
}

/** For the literals that hold an inner text, such as SQL, only that text's own passages count. */
export function withInnerPassages(
  text: string,
  outer: readonly Passage[],
  projection: Projection,
  inner: readonly Passage[],
): Passage[] {
  const holding = outermost(projection.writtenParts({ from: 0, to: projection.text.length }));
  const placed = inner.flatMap((passage) =>
    projection.writtenParts(passage).flatMap((part) => passageAt(text, part, passage.kind)),
  );
  return [...outer.filter((passage) => overlapping(holding, passage).length === 0), ...placed];
}

/** Its last group is a number. */
const LITERAL_IN_TAG = new RegExp(
  String.raw`"([^"\n]*)"|'([^'\n]*)'|^\$\{[\w.]+:[-=?]?([^{}]*)\}$|(${LONG_NUMBER.source})`,
  'dg',
);

/**
 * For a text that may be a template. `find` sees digits in place of each placeholder, and space in place of any other tag. Tags stay,
 * as names do. Their own literals go, unless the tag stands in a value that is needed.
 */
export function aroundTags(text: string, find: (masked: string) => readonly Passage[]): Passage[] {
  const tags = tagsIn(text).filter(({ isWithheld }) => !isWithheld);
  const masks = tags.map(({ from, to, kind }) => ({
    from,
    to,
    insert: text.slice(from, to).replace(/[^\n]/g, kind === 'value' ? '1' : ' '),
  }));
  const found = outermost(find(applyEdits(text, masks)));
  const own = tags.flatMap((tag) => {
    if (tag.kind === 'comment') return commentAt(text, tag);
    if (tag.kind === 'value' && overlapping(found, tag).length === 0) return [];
    return [...text.slice(tag.from, tag.to).matchAll(LITERAL_IN_TAG)].flatMap(({ indices }) => {
      const [from, to] = indices!.slice(1).find(Boolean)!;
      return passageAt(
        text,
        { from: tag.from + from, to: tag.from + to },
        'literal',
        indices![4] && `"${WITHHELD_MARK}"`,
      );
    });
  });
  return [...found.flatMap((passage) => without(text, passage, tags)), ...own];
}
