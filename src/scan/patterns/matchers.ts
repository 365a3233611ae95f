import { caught } from '../../core/base/finding.ts';
import { onDemand } from '../../core/base/on-demand.ts';
import { bytesOf, type Key } from '../../core/keys/key.ts';
import type { KeyPattern, Truth } from '../model/key-conditions.ts';
import { asRe2 } from './java-regex.ts';
import { tokensOf, withEscapes } from './tokens.ts';

/* Whether a key matches a pattern. RE2 takes time in step with the key, so no pattern can hang. */

const engine = onDemand('patterns', () => import('re2js'));

export type Matcher =
  | { readonly kind: 'runs'; matches(this: void, key: Key): Truth }
  /** By the service. */
  | { readonly kind: 'refused'; readonly why: string }
  | { readonly kind: 'java-only' };

const LONGEST_PATTERN = 20 * 1024;
const made = new WeakMap<KeyPattern, Matcher>();

/** Call it inside `whenLoaded`. */
export function matcherOf(pattern: KeyPattern): Matcher {
  if (!made.has(pattern)) made.set(pattern, newMatcher(pattern));
  return made.get(pattern)!;
}

function newMatcher(pattern: KeyPattern): Matcher {
  switch (pattern.syntax) {
    case 'bigtable':
      return bigtableMatcher(pattern.source);
    case 'java':
      return javaMatcher(pattern);
    case 'substring': {
      const sought = pattern.source.toLowerCase();
      return { kind: 'runs', matches: (key) => javaText(key).toLowerCase().includes(sought) };
    }
    case 'fuzzy':
      return {
        kind: 'runs',
        matches: (key) => pattern.pairs.some((pair) => fitsMask(key, pair, pattern.takesShorter)),
      };
  }
}

function fitsMask(key: Key, [wanted, mask]: readonly [Key, Key], takesShorter: boolean): boolean {
  if (key.length < wanted.length && !takesShorter) return false;
  for (let at = 0; at < Math.min(key.length, wanted.length); at++)
    if (mask[at] === '\0' && key[at] !== wanted[at]) return false;
  return true;
}

function bigtableMatcher(source: Key): Matcher {
  const refused = (why: string): Matcher => ({ kind: 'refused', why });
  if (source === '') return refused('It is empty.');
  if (source.length >= LONGEST_PATTERN) return refused('A filter must be smaller than 20 KB.');
  const tokens = tokensOf(source);
  if (
    tokens.some(
      ({ kind, text }) => kind === 'class' && withEscapes(text, (each) => (each === '\\C' ? '' : each)) !== text,
    )
  )
    return refused('“\\C” cannot stand in a class.');
  const { RE2JS } = engine();
  // A key's characters are its bytes, so any character is any byte.
  const compiled = caught(() => RE2JS.compile(tokens.map(({ text }) => (text === '\\C' ? '(?s:.)' : text)).join('')));
  if (!(compiled instanceof Error))
    return { kind: 'runs', matches: (key) => (isTooMuch(compiled, key) ? null : compiled.testExact(key)) };
  const reason = compiled.message.replace('error parsing regexp: ', '').split(':', 1)[0]!;
  return refused(`RE2 says: ${reason}. It has no lookaround and no back references.`);
}

function javaMatcher({ source, flags }: KeyPattern & { syntax: 'java' }): Matcher {
  const same = source.length < LONGEST_PATTERN ? asRe2(source, flags) : undefined;
  if (!same) return { kind: 'java-only' };
  const { RE2JS } = engine();
  const compiled = caught(() => RE2JS.compile(same.source));
  if (compiled instanceof Error) return { kind: 'java-only' };
  return {
    kind: 'runs',
    matches(key) {
      const text = flags.isLatin1 ? key : javaText(key);
      return same.differsIn?.test(text) || isTooMuch(compiled, key) ? null : compiled.test(text);
    },
  };
}

const MOST_STEPS = 1_000_000;

/** The time goes with the pattern's size too, and a repeat such as `{900}` multiplies that. */
function isTooMuch(compiled: { programSize(): number }, key: Key): boolean {
  return compiled.programSize() * key.length > MOST_STEPS;
}

const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Java reads an encoded surrogate as one U+FFFD, where the web reads three. */
function javaText(key: Key): string {
  return /[\x80-\xff]/.test(key)
    ? UTF8.decode(bytesOf(key.replace(/\xed[\xa0-\xbf][\x80-\xbf]?/g, '\xff') as Key))
    : key;
}
