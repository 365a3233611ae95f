import { applyEdits } from '../core/base/edits.ts';
import type { Edit } from '../core/base/finding.ts';
import { LINE_BREAK, printable, shorten } from '../core/base/words.ts';

/** One line, or a few that belong together, before and after a change. Only `removed` and `inserted` differ. */
export interface ChangedLine {
  readonly lead: string;
  readonly removed: string;
  readonly inserted: string;
  readonly tail: string;
}

const CONTEXT = 24;
/** Edits that are further apart on one long line are shown on their own. */
const NEAR = 80;
const LONGEST_CHANGE = 220;
const WORD = /[^\s"'`()[\]{},;=]/;

/** The first `most` changes as people read them: in whole words, with a little of the line around each. */
export function changedLines(
  text: string,
  edits: readonly Edit[],
  most: number,
): { shown: ChangedLine[]; more: number } {
  const groups: Edit[][] = [];
  for (const edit of edits.toSorted((a, b) => a.from - b.from)) {
    const last = groups.at(-1)?.at(-1);
    const isNear = last && edit.from - last.to <= NEAR && !text.slice(last.to, edit.from).includes('\n');
    if (isNear) groups.at(-1)!.push(edit);
    else groups.push([edit]);
  }
  return {
    shown: groups.slice(0, most).map((group) => changedLine(text, group)),
    more: Math.max(0, groups.length - most),
  };
}

function changedLine(text: string, edits: readonly Edit[]): ChangedLine {
  let { from } = edits[0]!;
  let { to } = edits.at(-1)!;
  const relative = edits.map((edit) => ({ ...edit, from: edit.from - from, to: edit.to - from }));
  let inserted = applyEdits(text.slice(from, to), relative);
  const isWord = (character = ''): boolean => WORD.test(character);
  const [first, last] = [from - CONTEXT, to + CONTEXT];
  if (isWord(inserted[0]) || (from < to && isWord(text[from])))
    while (from > first && isWord(text[from - 1])) inserted = text[--from]! + inserted;
  if (isWord(inserted.at(-1)) || (from < to && isWord(text[to - 1])))
    while (to < last && isWord(text[to])) inserted += text[to++]!;

  const removed = text.slice(from, to);
  const lead = text
    .slice(Math.max(0, from - CONTEXT - 1), from)
    .split('\n')
    .at(-1)!;
  const tail = text.slice(to, to + CONTEXT + 1).split('\n')[0]!;
  // A line that comes or goes whole has nothing around it.
  const isOwnLine = [removed, inserted].some((part) => /^\n|\n$/.test(part)) && (removed === '' || inserted === '');
  const oneLine = (part: string): string =>
    printable(shorten(part.replace(LINE_BREAK, ' ↵ ').replaceAll('\t', ' '), LONGEST_CHANGE));
  if (isOwnLine) return { lead: '', removed: oneLine(removed.trim()), inserted: oneLine(inserted.trim()), tail: '' };
  return {
    lead: oneLine(lead.trimStart().length > CONTEXT ? `…${lead.replace(/^.\w{0,12}\W?\s*/, '')}` : lead.trimStart()),
    removed: oneLine(removed),
    inserted: oneLine(inserted),
    tail: oneLine(tail.length > CONTEXT ? `${tail.replace(/(?<!\s)\s*\w{0,12}.$/, '')}…` : tail),
  };
}
