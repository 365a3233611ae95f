import { EMPTY_KEY, type Key, keyOfText } from '../../core/keys/key.ts';
import type { KeyPattern } from '../model/key-conditions.ts';
import { flagsOf, literalOf, type PatternToken, tokensOf } from './tokens.ts';

/* What the keys that match a pattern start with. */

const MOST_PREFIXES = 32;

/** Every key that matches starts with one of these. The empty key says nothing. */
export function prefixesOf(pattern: KeyPattern): Key[] {
  if (pattern.syntax === 'substring') return [EMPTY_KEY];
  if (pattern.syntax === 'fuzzy')
    return pattern.takesShorter
      ? [EMPTY_KEY]
      : pattern.pairs.map(([key, mask]) => key.slice(0, `${mask}\x01`.indexOf('\x01')) as Key);
  const tokens = tokensOf(pattern.source);
  const isJava = pattern.syntax === 'java';
  if ((isJava && pattern.flags.ignoresCase) || tokens.some((token) => /[^s]/.test(flagsOf(token)[0])))
    return [EMPTY_KEY];
  const starts = alternativesOf(tokens.filter(({ kind }) => kind !== 'flags')).flatMap((own) => {
    const isAnchored = /^(?:\^|\\A)$/.test(own[0]?.text ?? '') && own[1]?.kind !== 'repeat';
    return isJava && !isAnchored ? [''] : startsOf(own.slice(Number(isAnchored))).texts;
  });
  // Any bytes that are no UTF-8 read as U+FFFD.
  const asKey = (text: string): Key =>
    isJava && !pattern.flags.isLatin1
      ? keyOfText(text.split('\ufffd', 1)[0]!)
      : (text.split(/[^\0-\xff]/, 1)[0] as Key);
  return starts.length > MOST_PREFIXES ? [EMPTY_KEY] : starts.map(asKey);
}

function alternativesOf(tokens: readonly PatternToken[]): PatternToken[][] {
  const alternatives: PatternToken[][] = [[]];
  for (let at = 0; at < tokens.length;) {
    const end = endOfAtom(tokens, at);
    if (tokens[at]!.text === '|') alternatives.push([]);
    else alternatives.at(-1)!.push(...tokens.slice(at, end));
    at = end;
  }
  return alternatives;
}

/** Past a group's closing bracket, or else past the one token. */
function endOfAtom(tokens: readonly PatternToken[], start: number): number {
  let [at, depth] = [start, 0];
  do depth += Number(tokens[at]!.kind === 'open') - Number(tokens[at]!.text === ')');
  while (++at < tokens.length && depth > 0);
  return at;
}

interface Starts {
  readonly texts: readonly string[];
  /** Whether they are all that the tokens match, so that what follows continues them. */
  readonly areWhole: boolean;
}

const DEEPEST = 20;

function startsOf(tokens: readonly PatternToken[], depth = 0): Starts {
  let texts: readonly string[] = [''];
  for (let at = 0; at < tokens.length;) {
    const end = endOfAtom(tokens, at);
    const atom = startsOfAtom(tokens.slice(at, end), depth);
    // An empty quotation lets a repeat through to what stands before it.
    const repeat = tokens.slice(end, end + 2).find(({ text }) => text !== '\\Q\\E');
    const isRepeated = repeat?.kind === 'repeat';
    if ((isRepeated && !repeat.text.startsWith('+')) || texts.length * atom.texts.length > MOST_PREFIXES)
      return { texts, areWhole: false };
    texts = texts.flatMap((text) => atom.texts.map((more) => text + more));
    if (isRepeated || !atom.areWhole) return { texts, areWhole: false };
    at = end;
  }
  return { texts, areWhole: true };
}

function startsOfAtom(tokens: readonly PatternToken[], depth: number): Starts {
  if (tokens[0]!.kind !== 'open' || depth > DEEPEST) {
    const text = literalOf(tokens[0]!);
    return { texts: [text ?? ''], areWhole: text !== undefined };
  }
  const sides = alternativesOf(tokens.slice(1, -1)).map((own) => startsOf(own, depth + 1));
  return { texts: sides.flatMap(({ texts }) => texts), areWhole: sides.every(({ areWhole }) => areWhole) };
}
