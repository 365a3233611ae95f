import { formatDecimal } from '../../core/base/decimal.ts';
import { caught } from '../../core/base/finding.ts';
import { once } from '../../core/base/on-demand.ts';
import { count, quote } from '../../core/base/words.ts';
import { type Key } from '../../core/keys/key.ts';
import type { NumberEncoding } from '../../layout/encodings/encoding.ts';
import { CELL_GUESSES } from '../../layout/encodings/table.ts';
import { evenSample } from '../../layout/fit.ts';
import { priceOfMeasures } from '../../layout/guess/prices.ts';
import { gzipOf, Inflater, isGzip } from '../structures/gzip.ts';
import { JSON_TYPE } from '../structures/json.ts';
import { protobufGuesses, protobufNamed } from '../structures/protobuf.ts';
import type { Message } from '../structures/shapes.ts';
import { wireFields } from '../structures/wire.ts';
import {
  type CellType,
  encodedCellType,
  flinkCellType,
  proseOf,
  RAW_BYTES,
  TEXT,
  type TypeGuess,
} from './cell-type.ts';
import { decimalGuess, decimalIn, leadOverBigint } from './decimals.ts';
import { priceOfColumn } from './prices.ts';

/* A column's type, from many of its values together: the reading that writes them in the fewest bits. */

/** `bits` are those that it saves against raw bytes, and `rank` is that less its surcharges. */
interface PricedGuess extends TypeGuess {
  readonly bits: number;
  readonly rank: number;
  readonly isTime?: boolean;
  /** Set when the type depends on each value, and not on a sample alone. */
  forAll?(this: void, values: readonly Key[]): TypeGuess;
}

export interface GuessContext {
  /** The column's name, which may hint at a time. */
  readonly name?: string;
  readonly messages?: readonly Message[];
  /** Shared by the columns of one paste. */
  readonly inflater?: Inflater;
}

const VALUES_PRICED = 64;
/** Of a column's values, so many may be of another type. */
const ODD_SHARE = 0.2;
const PRICE_OF_AN_ODD_VALUE = 10;
/** Random bytes save so many bits under one reading once in 500 times. */
const LEAST_SAVING = 9;
/** A recent second saves about so many, which is enough where the name speaks of a time. */
const LEAST_SAVING_OF_A_NAMED_TIME = 3;
/** What programs store for a time that is not set: 0, -1 or the largest number. */
const UNSET = /^(?:\0+|[\x7f\xff]\xff+)$/;
const TIME_NAME = /time|date|day|(?:^|[_:])(?:ts|at|on)$|created|updated|expir|seen/i;

const NUMBER_NAME = /(?:^|[_:])(?:id|n|no|qty)$|[a-z]Id$|count|total|amount|price|size|bytes/;

/** In bits for each value, how much a column's name speaks for a time. */
function hintOfTime(name: string): number {
  return TIME_NAME.test(name) ? 2 : NUMBER_NAME.test(name) ? -10 : 0;
}

/** The best first, and after it any that are as good and read other values. None for random bytes. */
export function guessColumn(all: readonly Key[], context: GuessContext = {}): TypeGuess[] {
  const values = evenSample(all.filter(Boolean), VALUES_PRICED);
  const set = values.filter((value) => !UNSET.test(value));
  const ofSet = set.length < values.length && set.length >= 3 ? rankedGuesses(set, context) : [];
  const [best, ...others] = ofSet[0]?.isTime ? ofSet : rankedGuesses(values, context);
  if (!best) return [];
  const margin = Math.max(2, 0.6 * new Set(values).size);
  const differs = (one: TypeGuess, other: TypeGuess): boolean =>
    values.some((value) => readOrNot(one.type, value) !== readOrNot(other.type, value));
  const rivals = others.filter((each) => best.rank - each.rank <= margin && differs(best, each));
  return [
    best,
    ...rivals.filter((each, at) => rivals.slice(0, at).every((earlier) => differs(earlier, each))).slice(0, 2),
  ].map((guess) => guess.forAll?.(all) ?? guess);
}

export function readOrNot(type: CellType, bytes: Key): string | undefined {
  const value = caught(() => type.read(bytes));
  return value instanceof Error ? undefined : value;
}

/** Every reading that saves enough, the best first. `values` are few, and none is empty. */
export function rankedGuesses(
  values: readonly Key[],
  context: GuessContext = {},
  leastSaving = LEAST_SAVING,
): PricedGuess[] {
  if (values.length === 0) return [];
  const mostOdd = values.length < 3 ? 0 : Math.max(1, Math.floor(ODD_SHARE * values.length));
  /** The distinct values that pass, unless too many do not. */
  const passing = (test: (value: Key) => boolean): Key[] | undefined => {
    const passed = values.filter(test);
    return values.length - passed.length <= mostOdd ? [...new Set(passed)] : undefined;
  };
  const distinct = new Set(values).size;
  const priced = (
    guess: Omit<PricedGuess, 'bits' | 'rank'>,
    own: readonly Key[],
    price: number,
    surcharge: number,
  ): PricedGuess[] => {
    const least =
      guess.isTime && hintOfTime(context.name ?? '') > 0
        ? Math.min(leastSaving, LEAST_SAVING_OF_A_NAMED_TIME)
        : leastSaving;
    const bits = 8 * own.join('').length - price;
    const rank = bits - surcharge * own.length - PRICE_OF_AN_ODD_VALUE * (distinct - own.length);
    return bits >= Math.max(least, own.length / 2) ? [{ ...guess, bits, rank }] : [];
  };
  const ofNumbers = CELL_TYPES().flatMap(({ type, encoding, surcharge }) => {
    const isUsual = (bytes: Key): boolean => {
      const value = bytes.length === (encoding.width ?? bytes.length) ? encoding.read(bytes) : undefined;
      return value !== undefined && (encoding.isPlausible?.(value) ?? true);
    };
    const own = passing(isUsual);
    if (!own) return [];
    const numbers = own.map((bytes) => encoding.read(bytes)!);
    const { bits, oddness } = priceOfColumn(encoding, numbers);
    const hint = encoding.clock ? hintOfTime(context.name ?? '') : 0;
    const guess = {
      type,
      isTime: encoding.kind === 'time',
      evidence: evidenceOf(type, encoding, own, numbers),
      isUsual: encoding.kind === 'integer' ? withinSize(encoding, numbers) : isUsual,
    };
    return priced(guess, own, bits, surcharge + oddness - hint);
  });
  const decimals = passing((bytes) => decimalIn(bytes) !== undefined);
  const asBigint = values.every(({ length }) => length === 8) && ofNumbers.find(({ type }) => type.name === 'BIGINT');
  const ofDecimal = decimals
    ? priced(
        { ...decimalGuess(decimals), forAll: decimalGuess },
        decimals,
        6 + priceOfMeasures(decimals.map((bytes) => formatDecimal(decimalIn(bytes)!))),
        0.5,
      ).map((each) =>
        asBigint ? { ...each, rank: asBigint.rank + leadOverBigint(decimals, context.name ?? '') } : each,
      )
    : [];
  const messages = passing((bytes) => wireFields(bytes) !== undefined);
  const ofProtobuf = messages
    ? protobufGuesses(messages, context.name ?? '', context.messages ?? []).flatMap((each) =>
        priced(each, messages, each.price, each.surcharge),
      )
    : [];
  const byPrice = [...ofNumbers, ...ofDecimal, ...ofProtobuf].sort((a, b) => b.rank - a.rank);
  return [...plainGuesses(passing, context, ofProtobuf.length > 0), ...byPrice];
}

const CELL_TYPES = once(() =>
  CELL_GUESSES.map(([name, surcharge]) => ({
    ...(encodedCellType(name) as { type: CellType; encoding: NumberEncoding }),
    surcharge,
  })),
);

/** Those that no other reading comes near, when they fit at all. */
function plainGuesses(
  passing: (test: (value: Key) => boolean) => Key[] | undefined,
  context: GuessContext,
  mayBeProtobuf: boolean,
): PricedGuess[] {
  const sure = (type: CellType, evidence: string): PricedGuess => ({
    type,
    evidence,
    bits: Infinity,
    rank: Number.MAX_SAFE_INTEGER,
  });
  const packed = passing(isGzip);
  if (packed) {
    const inflater = context.inflater ?? new Inflater();
    const contents = packed.flatMap((bytes) => {
      const content = caught(() => inflater.inflate(bytes));
      return content instanceof Error || content === undefined || isGzip(content) ? [] : content;
    });
    const [inner] = guessColumn(contents, context);
    return [
      sure(
        gzipOf(inner?.type ?? RAW_BYTES, inflater),
        inner ? `are gzip. Inflated, they ${inner.evidence}` : 'are gzip',
      ),
    ];
  }
  if (passing((bytes) => readOrNot(JSON_TYPE, bytes) !== undefined)?.some((bytes) => bytes !== 'null'))
    return [sure(JSON_TYPE, 'parse as JSON')];
  // A message's first tag is often a line feed.
  const texts = passing((bytes) => proseOf(bytes) !== null && !(mayBeProtobuf && bytes.startsWith('\n')));
  if (texts) return [{ ...sure(TEXT, 'are UTF-8 text'), isUsual: (bytes) => proseOf(bytes) !== null }];
  const flags = passing((bytes) => bytes === '\0' || bytes === '\xff' || bytes === '\x01');
  if (!flags || (flags.includes('\x01' as Key) && flags.includes('\xff' as Key))) return [];
  const asFlag = {
    ...sure(flinkCellType('BOOLEAN'), 'are a single byte, zero or not'),
    isUsual: (bytes: Key) => flags.includes(bytes),
  };
  return flags.includes('\xff' as Key) ? [asFlag] : [asFlag, sure(flinkCellType('TINYINT'), 'are 0 or 1')];
}

function evidenceOf(
  type: CellType,
  { kind, width, read }: NumberEncoding,
  own: readonly Key[],
  numbers: readonly bigint[],
): string {
  const size = width === undefined ? '' : `have ${count(width, 'byte')}, and `;
  if (kind === 'code') return `${size}the version and variant of a UUID`;
  const ordered = numbers.toSorted((a, b) => (a < b ? -1 : 1));
  const [least, most] = [ordered[0], ordered.at(-1)].map((value) =>
    type.read(own.find((bytes) => read(bytes) === value)!)!,
  );
  const what = { integer: 'integers', time: 'plausible times', measure: 'plausible numbers' }[kind];
  return `${size}read as ${what}${least === most ? '' : `, such as ${quote(least!)} and ${quote(most!)}`}`;
}

/** So many more bits than nearly all the others make an integer stand out. */
const FAR_LARGER = 24n;

function withinSize({ read }: NumberEncoding, numbers: readonly bigint[]): (bytes: Key) => boolean {
  const sizes = numbers.map((value) => (value < 0n ? -value : value)).sort((a, b) => (a < b ? -1 : 1));
  const limit = (sizes[Math.floor((1 - ODD_SHARE) * (sizes.length - 1))]! + 64n) << FAR_LARGER;
  return (bytes) => {
    const value = read(bytes)!;
    return -limit < value && value < limit;
  };
}

/** A heading's text as a type. Throws, with the reason, when it names none. */
export function cellTypeNamed(text: string, values: readonly Key[], context: GuessContext): CellType {
  const [word = '', ...rest] = text.trim().split(/\s+/);
  const sample = evenSample(values.filter(Boolean), VALUES_PRICED);
  switch (word.toLowerCase()) {
    case 'json':
      return JSON_TYPE;
    case 'protobuf':
      return protobufNamed(rest.join(' '), sample, context.messages ?? []);
    case 'gzip': {
      const inflater = context.inflater ?? new Inflater();
      const contents = sample.flatMap((bytes) =>
        readOrNot(gzipOf(RAW_BYTES, inflater), bytes) === undefined ? [] : inflater.inflate(bytes)!,
      );
      if (rest.some((each) => /^gzip$/i.test(each))) throw new Error('Gzip inside gzip is not read.');
      const inner =
        rest.length > 0 ? cellTypeNamed(rest.join(' '), contents, context) : guessColumn(contents, context)[0]?.type;
      return gzipOf(inner ?? RAW_BYTES, inflater);
    }
    default:
      return /^string$/i.test(text.trim()) ? TEXT : encodedCellType(text.trim()).type;
  }
}
