import type { Span } from '../../core/base/finding.ts';
import { linesOf } from '../../core/base/lines.ts';
import { WITHHELD_MARK } from '../../core/base/withheld.ts';
import { entriesOf, outputBlocks, type OutputEntry } from '../../text/hbase-columns.ts';
import type { Passage } from '../../text/passages/passage.ts';
import { wordsOutside } from '../../text/passages/terminal.ts';

/* What the HBase shell's output holds beside its keys and their times. */

const BEFORE_VALUE = /timestamp=[^,]{0,80}, ?(?:type=Put, ?)?value=/;
const STRING = String.raw`(?:'[^'\n]*'|"(?:[^"\\\n]|\\.)*")`;
/** A `get` prints no key, so that of its command is needed. */
const GET_WITH_KEY = new RegExp(String.raw`\bget[ (]\s*${STRING}(?:\s*,\s*${STRING})?`, 'g');

export function besideKeysOfOutput(text: string): Passage[] {
  const entries = outputBlocks(text).flatMap(entriesOf);
  const gets = Array.from(text.matchAll(GET_WITH_KEY), ({ 0: get, index }) => ({
    from: index,
    to: index + get.length,
  }));
  return [...entries.flatMap((entry) => valueOf(text, entry)), ...wordsOutside(text, [...entries, ...gets])];
}

/** A wrapped value shares its lines with the key. The mark stands for its first part, and the others are left empty. */
function valueOf(text: string, { from, to, offset = 0 }: OutputEntry): Passage[] {
  const parts = Array.from(linesOf(text.slice(from, to)), (line): Span => ({
    from: from + Math.min(line.from + offset, line.to),
    to: from + line.to,
  }));
  const right = parts.map((part) => text.slice(part.from, part.to)).join('');
  const lead = BEFORE_VALUE.exec(right);
  if (!lead) return [];
  let toSkip = lead.index + lead[0].length;
  if (['', WITHHELD_MARK].includes(right.slice(toSkip).trim())) return [];
  return parts
    .flatMap((part) => {
      const skipped = Math.min(toSkip, part.to - part.from);
      toSkip -= skipped;
      return part.from + skipped < part.to ? { from: part.from + skipped, to: part.to } : [];
    })
    .map((part, at) => ({ ...part, kind: 'literal', insert: at === 0 ? WITHHELD_MARK : '' }));
}
