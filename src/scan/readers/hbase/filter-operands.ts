import { applyEdits } from '../../../core/base/edits.ts';
import type { Span } from '../../../core/base/finding.ts';
import { mayBeSecret } from '../../../core/base/withheld.ts';

/* What a filter compares columns and values with. That decides no key, and may be a secret. */

/** The filters that look at the key, and those that hold other filters. */
const DECIDES_KEYS = /^(?:Prefix|InclusiveStop|Row|FuzzyRow|MultiRowRange|WhileMatch|Skip)Filter$/;
/** A string, whose quotes a shell or Ruby may have escaped, a bracket, or what stands between those. */
const TOKEN = /\\?'((?:[^'\\]|\\[^']|'')*)\\?'|\\?"((?:[^"\\]|\\[^"])*)\\?"|[()]|[^()'"\\]+/dy;

/** Inside their quotes. `text` is in the filter language, or is Ruby that holds it or makes filter objects. */
export function idleOperands(text: string): Span[] {
  const operands: Span[] = [];
  const opening = /\b(\w+Filter)(?:\.new)?\s*\(/g;
  for (let call = opening.exec(text); call; call = opening.exec(text)) {
    if (DECIDES_KEYS.test(call[1]!)) continue;
    TOKEN.lastIndex = opening.lastIndex;
    for (let depth = 1; depth > 0;) {
      const token = TOKEN.exec(text);
      if (!token) break;
      opening.lastIndex = TOKEN.lastIndex;
      depth += Number(token[0] === '(') - Number(token[0] === ')');
      const [from, to] = token.indices![1] ?? token.indices![2] ?? [];
      if (from !== undefined) operands.push({ from, to: to! });
    }
  }
  return operands;
}

/** A filter as a finding may quote it. */
export function withoutIdleOperands(text: string): string {
  const operands = idleOperands(text).filter(({ from, to }) => mayBeSecret(text.slice(from, to)));
  return applyEdits(
    text,
    operands.map((operand) => ({ ...operand, insert: '…' })),
  );
}
