import { applyEdits, offsetAfter } from '../../core/base/edits.ts';
import type { Edit, Span } from '../../core/base/finding.ts';
import { WITHHELD_MARK } from '../../core/base/withheld.ts';
import { changedLines } from '../../text/changed-lines.ts';
import { insideNoise, outermost, overlapping, without, type Passage } from '../../text/passages/passage.ts';
import type { JobText } from '../analysis/job.ts';
import type { TextReading } from '../model/reading.ts';

/* A fix's changes for output that is passed on, such as a CI log: without the text that a link would withhold. */

type ReadJob = Pick<JobText, 'source' | 'format' | 'reading'>;

const ELLIPSIS = '…';
/** A preview shows less than this around an edit. */
const REACH = 200;

const passagesByReading = new WeakMap<TextReading, readonly Passage[]>();

/** With those that a link has already withheld, so that its receiver gets the same preview. */
function passagesOf({ source, format, reading }: ReadJob): readonly Passage[] {
  if (!passagesByReading.has(reading)) {
    const marks = Array.from(source.matchAll(new RegExp(WITHHELD_MARK, 'g')), ({ index }): Passage => ({
      kind: 'line',
      from: index,
      to: index + WITHHELD_MARK.length,
    }));
    const own = insideNoise(source, (text) => format.passagesIn?.(text, reading) ?? []);
    passagesByReading.set(reading, outermost([...own, ...marks]));
  }
  return passagesByReading.get(reading)!;
}

export function previewOfFix(job: ReadJob, edits: readonly Edit[], most: number): ReturnType<typeof changedLines> {
  const { source } = job;
  const all = changedLines(source, edits, most);
  if (all.more > 0) return { shown: [], more: all.more + all.shown.length };
  const changed = outermost(edits);
  // A literal that the fix changes is needed after all.
  const isChanged = (passage: Passage): boolean =>
    passage.kind === 'literal' && changed.some((edit) => holds(passage, edit));
  const near = outermost(
    changed.flatMap(({ from, to }) => overlapping(passagesOf(job), { from: from - REACH, to: to + REACH })),
  ).filter((passage) => !isChanged(passage));
  const masks = near
    .flatMap((passage) => without(source, passage, changed))
    .map(({ from, to }): Edit => ({ from, to, insert: ELLIPSIS }));
  const moved = edits.map((edit): Edit => {
    const from = offsetAfter(masks, edit.from);
    // An edit may write again what it replaces.
    const copied = near.filter((passage) => holds(edit, passage)).map((each) => source.slice(each.from, each.to));
    const insert = copied
      .toSorted((a, b) => b.length - a.length)
      .reduce((text, copy) => withoutCopies(text, copy), edit.insert);
    return { from, to: from + edit.to - edit.from, insert };
  });
  return changedLines(applyEdits(source, masks), moved, Infinity);
}

function holds(outer: Span, inner: Span): boolean {
  return outer.from <= inner.from && inner.to <= outer.to;
}

/** A short literal may also be a part of a longer word, which stays. */
function withoutCopies(text: string, copy: string): string {
  const isInWord = (at: number): boolean => /\w/.test(text.charAt(at - 1) + text.charAt(at + copy.length));
  return text.replaceAll(copy, (_, at: number) => (isInWord(at) ? copy : ELLIPSIS));
}
