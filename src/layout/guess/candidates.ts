import { once } from '../../core/base/on-demand.ts';
import { EMPTY_KEY, readableTextOf, type Key } from '../../core/keys/key.ts';
import type { Encoding } from '../encodings/encoding.ts';
import { encodingNamed, ENCODINGS, splitNotation, USUAL } from '../encodings/table.ts';

/* What the next part of some keys might be. Prices decide among them; these rules only spare trying the absurd. */

export interface PartCandidate {
  readonly notation: string;
  readonly encoding: Encoding;
  /** In bits for each key. */
  readonly surcharge: number;
  /** The delimiter that ends it, when its width is not fixed. */
  readonly ending: Key;
  readonly tail?: number;
  /** Set when it is only a part of its own if its value differs from key to key. */
  readonly mustVary?: boolean;
}

/** What is true of the whole keys. */
export interface KeyStyle {
  readonly isText: boolean;
  /** The signs that most keys have between their parts. No text runs over the first, which is the likeliest delimiter. */
  readonly delimiters: string;
}

/** From the sign that is most often a delimiter, to those that are more often inside a name. */
const SIGNS = '#|:/_;,~!^$+=&*';
const NAME_SIGNS = '.-@ ';
const TIMES_AND_UUIDS =
  /\d{4}[-/]\d\d[-/]\d\d(?:[T ][\d:.]{2,18})?|\d\d:\d\d:\d\d|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const ZERO_BETWEEN_WORDS = /(?<=\w)\0(?=[a-z]{2})/gi;
const MOST = 0.85;

export function styleOf(keys: readonly Key[]): KeyStyle {
  const isInMost = (texts: readonly string[], holds: (text: string) => boolean): boolean =>
    texts.filter(holds).length >= MOST * texts.length;
  const bare = keys.map((key) => key.replace(TIMES_AND_UUIDS, 'x'));
  const among = (signs: string): string =>
    signs
      .split('')
      .filter((sign) => isInMost(bare, (key) => key.includes(sign)))
      .join('');
  return {
    isText: isInMost(keys, (key) => readableTextOf(key.replace(ZERO_BETWEEN_WORDS, '') as Key) !== null),
    delimiters: among(SIGNS) || among(NAME_SIGNS),
  };
}

const made = new Map<string, PartCandidate>();

function candidate(notation: string, surcharge = 0): PartCandidate {
  if (!made.has(notation)) {
    const { encoding, modifiers } = splitNotation(notation);
    made.set(notation, { notation, encoding: encodingNamed(encoding, modifiers), surcharge, ending: EMPTY_KEY });
  }
  return made.get(notation)!;
}

const GUESSES = ENCODINGS.flatMap(({ guesses = {} }) => Object.entries(guesses));
const OF_ANY_WIDTH = GUESSES.filter(([notation]) => notation.includes('(N)'));
const OF_OWN_WIDTH = once(() =>
  GUESSES.filter((guess) => !OF_ANY_WIDTH.includes(guess)).map(([notation, surcharge]) =>
    candidate(notation, surcharge),
  ),
);

/** Hashes and ids of other widths are integers. */
const BYTE_WIDTHS = [3, 5, 6, 12, 16, 20, 32];
const LONGEST_NUMBER = 20;
const LONGEST_FIXED_TEXT = 64;
const TEXT_RUN = /^(?:[ -~]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2})*/;

/** The length that all but the odd few reach, or exceed. */
function usual(lengths: readonly number[], isMost = false): number {
  const sorted = lengths.toSorted((a, b) => (isMost ? b - a : a - b));
  return sorted[Math.floor(sorted.length * (1 - MOST) * 0.7)]!;
}

/** `rests` are what is left of each key. In a tail, only parts of a fixed width can stand. */
export function candidatesFor(rests: readonly Key[], style: KeyStyle, isInTail: boolean): PartCandidate[] {
  const runs = rests.map((rest) => TEXT_RUN.exec(rest)![0].length);
  const startsAsText = usual(runs) > 0;
  const own = OF_OWN_WIDTH().filter(({ encoding }) =>
    encoding.isReadable ? startsAsText && encoding.width !== undefined : !style.isText,
  );
  const left = usual(
    rests.map(({ length }) => length),
    true,
  );
  const raw = style.isText
    ? []
    : [...BYTE_WIDTHS.filter((width) => width < left), left].map((width) =>
        candidate(USUAL.bytes(Math.min(width, 1000))),
      );
  const fixed = [...own, ...raw, ...(startsAsText ? [...numbersIn(rests), ...fixedTextsIn(rests, runs, style)] : [])];
  if (isInTail) return fixed.filter(({ encoding }) => encoding.width !== undefined);
  return [
    ...fixed,
    ...(startsAsText ? openTextsIn(rests, runs, style) : []),
    ...(style.isText ? [] : [candidate(USUAL.bytes())]),
  ];
}

/** A long run of digits may be several numbers. */
function numbersIn(rests: readonly Key[]): PartCandidate[] {
  const run = usual(
    rests.map((rest) => rest.search(/\D|$/)),
    true,
  );
  const widths = run >= 10 ? Array.from({ length: run }, (_, at) => at + 1) : [run];
  return widths
    .filter((width) => width > 0 && width <= LONGEST_NUMBER)
    .flatMap((width) =>
      OF_ANY_WIDTH.map(([notation, surcharge]) => candidate(notation.replace('N', String(width)), surcharge)),
    );
}

/** Text with no delimiter after it: before bytes, or letters before digits where the key has no delimiter at all. */
function fixedTextsIn(
  rests: readonly Key[],
  runs: readonly number[],
  { isText, delimiters }: KeyStyle,
): PartCandidate[] {
  if (isText && delimiters !== '') return [];
  const run = isText ? usual(rests.map((rest) => rest.search(/\d|$/))) : usual(runs);
  // The first byte of a number may look like text.
  const widths = isText ? [run] : [run, run - 1];
  return widths
    .filter((width) => width > 0 && width <= LONGEST_FIXED_TEXT)
    .map((width) => candidate(USUAL.text(width), 0.5));
}

/** Text or digits up to a delimiter, a tail or the end. */
function openTextsIn(
  rests: readonly Key[],
  runs: readonly number[],
  { isText, delimiters }: KeyStyle,
): PartCandidate[] {
  const kinds = [
    candidate(USUAL.text()),
    ...OF_OWN_WIDTH().filter(({ encoding }) => encoding.isReadable && encoding.width === undefined),
  ];
  const controls = rests
    .slice(0, 3)
    // oxlint-disable-next-line no-control-regex -- a control byte may end a text.
    .flatMap((rest, at) => (/[\0-\x1f\x7f\xfe\xff]/.test(rest.charAt(runs[at]!)) ? rest[runs[at]!]! : []));
  const endings = [...new Set([...delimiters.split(''), ...controls])] as Key[];
  const ended = endings.flatMap((ending) =>
    kinds.map((kind) => ({ ...kind, ending, mustVary: delimiters.indexOf(ending) > 0 && !'#|'.includes(ending) })),
  );
  const digitsAtEnd = (rest: Key): number => rest.length - rest.search(/(?<!\d)\d*$/);
  const tail = isText
    ? usual(rests.map(digitsAtEnd))
    : usual(
        rests.map(({ length }, at) => length - runs[at]!),
        true,
      );
  const tails = tail === 0 || (isText && delimiters !== '') ? [] : [tail, ...(isText ? [] : [tail + 1])];
  return [...kinds, ...ended, ...tails.map((width) => ({ ...kinds[0]!, tail: width, surcharge: 1 }))];
}
