import type { Span } from '../../core/base/finding.ts';
import { outermost, passageAt, type Passage } from './passage.ts';

/* What a terminal's text holds around the part that a reader takes: other commands, and the arguments of its own. */

/** What readers know the tools by: their commands, prompts and footers, and the names of the HBase shell's options. */
const LANDMARK = new RegExp(
  [
    /hbase[\w():]{0,40}[>*]|Took [\d.]+ seconds|\d{1,12} rows?(?:\(s\))?(?: in [\d.]+ seconds)?|[A-Z_]{2,40}(?= ?=>)/
      .source,
    /cbt|createtable|read|lookup|echo|printf|-[en]|hbase|shell|EOF|create|scan|get(?:_splits)?|list_regions/.source,
    /ROW|COLUMN(?:\+CELL)?|CELL/.source,
  ].join('|'),
);
const WORD_CHARACTER = String.raw`[^\s'"\\|;,(){}[\]<>=]`;
const WORD = new RegExp(`(${LANDMARK.source})(?!${WORD_CHARACTER})|${WORD_CHARACTER}+`, 'g');

/** Every word outside `used` that is no landmark. Quotes and brackets stay, so that the rest is read as before. */
export function wordsOutside(text: string, used: readonly Span[]): Passage[] {
  const cuts = outermost(used);
  return [...cuts, undefined].flatMap((cut, at) => {
    const start = cuts[at - 1]?.to ?? 0;
    const runs: Span[] = [];
    for (const { 0: word, 1: landmark, index } of text.slice(start, cut?.from).matchAll(WORD)) {
      const [from, to] = [start + index, start + index + word.length];
      if (landmark !== undefined || /^[$#%]$/.test(word)) continue;
      const goesOn = runs.length > 0 && /^[ \t=]*$/.test(text.slice(runs.at(-1)!.to, from));
      runs.push({ from: goesOn ? runs.pop()!.from : from, to });
    }
    return runs.flatMap((run) => passageAt(text, run, 'literal'));
  });
}
