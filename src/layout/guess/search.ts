import { readableTextOf, sliceKey, type Key } from '../../core/keys/key.ts';
import { endOfPart } from '../cut.ts';
import type { Part } from '../layout.ts';
import { candidatesFor, styleOf, type PartCandidate, type KeyStyle } from './candidates.ts';
import { priceOfBytes, priceOfNumbers, priceOfTexts } from './prices.ts';

/* The cheapest sequence of parts and delimiters that consumes some keys. */

export interface GuessedKey {
  readonly key: Key;
  /** Whether it may stop inside a part. */
  readonly mayStop: boolean;
}

/** A part with the bytes that it has in the keys, or else a delimiter. */
export type GuessStep =
  | { readonly candidate: PartCandidate; readonly values: readonly Key[] }
  | { readonly literal: Key };

/** One way to consume the start of the keys. */
interface Path {
  readonly state: SearchState;
  readonly steps: readonly GuessStep[];
  readonly price: number;
  /** Of all the keys together. */
  readonly bytesLeft: number;
}

interface SearchState {
  /** How far each key is consumed. */
  readonly offsets: readonly number[];
  readonly strays: number;
  readonly isInTail: boolean;
  /** What stands before, since a delimiter follows no other, and a zero byte ends only text. */
  readonly after: 'literal' | 'text' | 'bytes';
}

interface Move {
  readonly step: GuessStep;
  readonly price: number;
  readonly next: SearchState;
}

const DONE = -1;
/** Past this many paths, only those that no other beats are followed. */
const MOST_FOLLOWED = 40;
const MOST_STEPS = 24;
const MOST_STRAYS = 0.1;
const PRICE_OF_A_STRAY = 60;
const PRICE_OF_A_LITERAL = 6;
/** So that chance alone does not make a part worth having. */
const priceOfPart = (keys: number): number => 12 + 1.5 * keys;

/** Paths are followed from the shortest on. One is given up when another has got as far for much less. */
export function cheapestSteps(keys: readonly GuessedKey[]): readonly GuessStep[] {
  const style = styleOf(keys.map(({ key }) => key));
  const pathOf = (state: SearchState, steps: readonly GuessStep[], price: number): Path => {
    const bytesLeft = state.offsets.reduce(
      (sum, offset, at) => sum + (offset === DONE ? 0 : keys[at]!.key.length - offset),
      0,
    );
    return { state, steps, price, bytesLeft };
  };
  const nameOf = ({ offsets, isInTail, after }: SearchState): string => `${offsets.join()} ${isInTail} ${after}`;
  const first: SearchState = { offsets: keys.map(() => 0), strays: 0, isInTail: false, after: 'bytes' };
  const waiting = new Map([[nameOf(first), pathOf(first, [], 0)]]);
  for (let followed = 0; waiting.size > 0;) {
    const paths = [...waiting.values()].sort((a, b) => b.bytesLeft - a.bytesLeft || a.price - b.price);
    const { state, steps, price, bytesLeft } = paths[0]!;
    if (bytesLeft === 0) return steps;
    waiting.delete(nameOf(state));
    const margin = followed < MOST_FOLLOWED ? priceOfPart(keys.length) : 0;
    if (steps.length >= MOST_STEPS || paths.some((other) => other.price + margin < price)) continue;
    followed++;
    for (const move of movesFrom(keys, state, style)) {
      const name = nameOf(move.next);
      if (price + move.price < (waiting.get(name)?.price ?? Infinity))
        waiting.set(name, pathOf(move.next, [...steps, move.step], price + move.price));
    }
  }
  return [];
}

function movesFrom(keys: readonly GuessedKey[], state: SearchState, style: KeyStyle): Move[] {
  const rests = keys.flatMap(({ key }, at) =>
    state.offsets[at] === DONE ? [] : sliceKey(key, state.offsets[at]!) || [],
  );
  const isDelimiter = (byte: string): boolean => {
    if (byte === '\0') return state.after === 'text';
    // Bigtable's ordered code joins its fields with 00 01.
    if (state.after === 'literal' && !style.isText) return byte === '\x01';
    // oxlint-disable-next-line no-control-regex -- a control byte may end a text.
    return style.delimiters.includes(byte) || (state.after === 'text' && /[\x01-\x1f\x7f]/.test(byte));
  };
  const literals = [...new Set(rests.slice(0, 3).map((rest) => rest[0]!))].filter(isDelimiter);
  return [
    ...literals.map((literal) => literalMove(keys, state, literal as Key)),
    ...candidatesFor(rests, style, state.isInTail).map((candidate) => partMove(keys, state, candidate, style)),
  ].filter((move) => move !== undefined);
}

/**
 * Takes bytes off each key. `endOf` gives where a key goes on, which is past its end if it stops short, or undefined if
 * it does not fit. Undefined when too many do not.
 */
function advanced(
  keys: readonly GuessedKey[],
  state: SearchState,
  endOf: (key: Key, from: number) => number | undefined,
): { offsets: number[]; strays: number; price: number } | undefined {
  let { strays } = state;
  let [price, bytes] = [0, 0];
  const offsets: number[] = [];
  for (const [at, { key, mayStop }] of keys.entries()) {
    const from = state.offsets[at]!;
    const end = from === DONE ? DONE : from === key.length ? Infinity : endOf(key, from);
    const goesOn = end !== undefined && end <= key.length;
    offsets.push(goesOn ? end : DONE);
    if (goesOn) bytes += end - from;
    else if (end !== undefined && mayStop) price += from === key.length ? 0 : 8 * (key.length - from) + 8;
    else if (++strays > MOST_STRAYS * keys.length) return undefined;
    else price += PRICE_OF_A_STRAY + 8 * key.length;
  }
  return bytes > 0 ? { offsets, strays, price } : undefined;
}

function literalMove(keys: readonly GuessedKey[], state: SearchState, literal: Key): Move | undefined {
  const moved = advanced(keys, state, (key, from) => (key[from] === literal ? from + 1 : undefined));
  return (
    moved && {
      step: { literal },
      price: moved.price + PRICE_OF_A_LITERAL,
      next: { ...state, ...moved, after: 'literal' },
    }
  );
}

function partMove(
  keys: readonly GuessedKey[],
  state: SearchState,
  candidate: PartCandidate,
  style: KeyStyle,
): Move | undefined {
  const { encoding, ending, tail, surcharge } = candidate;
  const [values, numbers]: [Key[], bigint[]] = [[], []];
  let inWords = 0;
  const moved = advanced(keys, state, (key, from) => {
    const end = endOfPart(candidate as Pick<Part, 'encoding' | 'ending' | 'tail'> as Part, key, from);
    if (end > key.length)
      return !encoding.isReadable || readableTextOf(sliceKey(key, from, -1)) !== null ? end : undefined;
    const bytes = sliceKey(key, from, end);
    if (encoding.kind !== 'text') {
      const value = encoding.read(bytes);
      if (value === undefined || encoding.isPlausible?.(value) === false) return undefined;
      numbers.push(value);
      if (!encoding.isReadable && takesFromWord(key, from, end)) inWords++;
    } else if (encoding.isReadable && readableTextOf(bytes) === null) return undefined;
    values.push(bytes);
    return end + ending.length;
  });
  if (!moved || inWords > 0.95 * values.length || isAbsurd(candidate, values, style)) return undefined;
  let price = priceOfPart(keys.length) + surcharge * keys.length + moved.price;
  if (encoding.kind !== 'text') price += priceOfNumbers(encoding, numbers);
  else price += encoding.isReadable ? priceOfTexts(values) : priceOfBytes(values);
  const after = ending === '' ? (encoding.isReadable ? 'text' : 'bytes') : 'literal';
  return {
    step: { candidate, values },
    price,
    next: { ...moved, isInTail: state.isInTail || tail !== undefined, after },
  };
}

/** Whether three of the bytes are letters of a word of five or more. Where all keys share a word, no price tells it from a number. */
function takesFromWord(key: Key, from: number, to: number): boolean {
  return (
    /[a-z]{3}/i.test(key.slice(from, to)) &&
    /[a-z]{5}|[A-Z][a-z]{4}|[A-Z]{5}/.test(key.slice(Math.max(0, from - 2), to + 2))
  );
}

function isAbsurd(
  { encoding, mustVary, tail }: PartCandidate,
  values: readonly Key[],
  { delimiters }: KeyStyle,
): boolean {
  const [first = ''] = values;
  const hasOneLength = values.every(({ length }) => length === first.length);
  if (mustVary && values.every((value) => value === first)) return true;
  // With one length, nothing shows that a value ends itself, or that a tail is what ends it.
  if (hasOneLength && (tail !== undefined || (encoding.lengthAt && encoding.kind !== 'time'))) return true;
  const shareOf = (shape: RegExp): number => values.filter((value) => shape.test(value)).length / values.length;
  if (!encoding.isReadable) {
    // A number's second byte is seldom a letter whatever its first is, as that of a country's code is.
    const isCode =
      values.length >= 8 && shareOf(/^(?:[a-z]{2}|[A-Z]{2})/) > 0.95 && values.some((value) => value[0] !== first[0]);
    return (
      isCode ||
      shareOf(/^[a-z\d]+$/i) > (first.length > 1 ? 0.6 : 0.95) ||
      shareOf(/^[\w./:#|-]{2,}$|^[ -~]{4,}$|^[^]?[a-z]{4}$|^[a-zA-Z]{2}\0\0/) > 0.95
    );
  }
  if (encoding.kind !== 'text') return false;
  // A path has any number of its delimiter.
  const counts = new Set(values.map((value) => value.split(delimiters[0] ?? '\0').length));
  const isTimeOrUuid = /^\d\d:\d\d|^[\da-f]{8}-[\da-f]{4}-/i.test(first) && !/[#|]/.test(first);
  return (
    (counts.size === 1 && !counts.has(1) && !isTimeOrUuid) ||
    2 * values.filter((value) => value === '').length > values.length
  );
}
