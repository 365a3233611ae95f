import type { Key } from '../../core/keys/key.ts';
import type { Layout, Part } from '../../layout/layout.ts';
import { flagsOf, literalOf, tokensOf } from './tokens.ts';

/* Whether a dot of a Bigtable pattern, which is any byte but 0a, may stand where a layout has that byte. */

const LINE_FEED = '\n';

function mayHoldLineFeed({ encoding, salt }: Part): boolean {
  return !encoding.isReadable && (salt?.values?.some((value) => value.includes(LINE_FEED)) ?? true);
}

/** A dot is held to text only by the delimiters that the pattern has between it and the binary parts. */
export function partAtDot(source: Key, { parts }: Layout): Part | undefined {
  const [first, last] = [parts.findIndex(mayHoldLineFeed), parts.findLastIndex(mayHoldLineFeed)];
  if (first < 0) return undefined;
  const delimiters = (some: readonly Part[]): string => some.map(({ ending }) => ending).join('');
  const [before, after] = [delimiters(parts.slice(0, first)), delimiters(parts.slice(last))];
  const tokens = tokensOf(source);
  const literals = tokens.map((token) => literalOf(token) ?? '');
  const countIn = (text: string, signs: string): number =>
    Array.from(text).filter((sign) => signs.includes(sign)).length;
  const isDotAll = [false];
  const [dots, whole] = [[] as number[], literals.join('')];
  let offset = 0;
  for (const [at, token] of tokens.entries()) {
    const [on, off] = flagsOf(token);
    if (token.kind === 'open') isDotAll.push(isDotAll.at(-1)!);
    if (token.text === ')') isDotAll.pop();
    if ((on + off).includes('s')) isDotAll[isDotAll.length - 1] = on.includes('s');
    if (token.text === '.' && !isDotAll.at(-1) && dots.at(-1) !== offset) dots.push(offset);
    offset += literals[at]!.length;
  }
  const isInText = (dot: number): boolean => {
    const [head, tail] = [whole.slice(0, dot), whole.slice(dot)];
    const isBefore = countIn(head, before) < before.length && countIn(whole, before) >= before.length;
    const isAfter =
      after !== '' && countIn(tail, after) < after.length && countIn(head, before + after) > before.length;
    return isBefore || isAfter;
  };
  return dots.slice(0, 100).every(isInText) ? undefined : parts[first];
}
