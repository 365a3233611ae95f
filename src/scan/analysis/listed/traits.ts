import { compare } from '../../../core/base/search.ts';
import { quoteKey } from '../../../core/keys/escaped.ts';
import { type Key, readableTextOf, sharedBytes, sliceKey } from '../../../core/keys/key.ts';
import { cutKey } from '../../../layout/cut.ts';
import type { Layout, Part } from '../../../layout/layout.ts';
import { formatPartValue, type PartValue } from '../../../layout/encodings/encoding.ts';
import type { SpokenPart } from '../../../layout/tell/spoken.ts';
import { BY_CHANCE, chanceOfAll } from './chance.ts';

/* What some keys share that others lack. Every claim is true of all the keys that were given. */

export interface Traits {
  readonly parts: readonly SpokenPart[];
  /** Each follows "They all". */
  readonly others: readonly string[];
}

/** With no others to hold them against, fewer keys than this share anything by chance. */
const FEWEST_ALONE = 4;
const MOST_VALUES = 3;
/** With no others, times are held against this span, in nanoseconds. */
const A_YEAR = 365 * 864e11;

/** `keys` are in key order. */
export function traitsOf(keys: readonly Key[], others: readonly Key[], layout: Layout | undefined): Traits {
  if (others.length === 0 && keys.length < FEWEST_ALONE) return { parts: [], others: [] };
  const valuesIn = (some: readonly Key[]): (PartValue[] | undefined)[] =>
    some.map((key) => layout && valuesOfKey(layout, key));
  const [own, theirs] = [valuesIn(keys), valuesIn(others)];
  const fits = layout !== undefined && own.every(Boolean);
  const parts = (fits ? layout.parts : []).flatMap((part, at) => {
    const value = sharedValue(
      part,
      own.map((values) => values![at]!),
      theirs.map((values) => values?.[at]),
    );
    return value === undefined ? [] : { part: at, name: part.name, value };
  });
  const isTelling = (has: (key: Key) => boolean, among = others): boolean =>
    keys.every(has) && chanceOfAll(keys.length, { looked: among.length, having: among.filter(has).length }) < BY_CHANCE;
  const isMisfit = layout !== undefined && !own.some(Boolean) && isTelling((key) => !valuesOfKey(layout, key));
  // What the parts tell apart needs no second cause.
  const alike =
    parts.length > 0
      ? others.filter((_, at) => theirs[at] && isAmong(parts, own as PartValue[][], theirs[at]))
      : others;
  const ofBytes = Object.entries(BYTE_TRAITS).flatMap(([said, bytes]) =>
    isTelling((key) => bytes.test(key), alike) ? said : [],
  );
  const ends = fits ? [] : sharedEnds(keys, (has) => (others.length > 0 ? isTelling(has) : true));
  return { parts, others: [...(isMisfit ? ['fail to fit the layout'] : []), ...ends, ...ofBytes.slice(0, 1)] };
}

/** The bytes that tools and people most often get wrong. */
const BYTE_TRAITS: Readonly<Record<string, RegExp>> = {
  'hold the byte 0a': /\n/,
  'hold a byte of 80 or more': /[\x80-\xff]/,
  'hold the byte 00': /\0/,
  'hold a space': / /,
  'hold a capital letter': /[A-Z]/,
};

function valuesOfKey(layout: Layout, key: Key): PartValue[] | undefined {
  const { fit, pieces } = cutKey(layout, key);
  return fit === 'whole' ? pieces.map((piece, at) => layout.parts[at]!.encoding.read(piece)!) : undefined;
}

function extent(values: readonly PartValue[]): [PartValue, PartValue] {
  return [values.reduce((a, b) => (b < a ? b : a)), values.reduce((a, b) => (b > a ? b : a))];
}

const extents = new WeakMap<readonly SpokenPart[], [PartValue, PartValue][]>();

function isAmong(parts: readonly SpokenPart[], own: readonly PartValue[][], values: readonly PartValue[]): boolean {
  if (!extents.has(parts))
    extents.set(
      parts,
      parts.map(({ part }) => extent(own.map((each) => each[part]!))),
    );
  return extents
    .get(parts)!
    .every(([least, most], at) => least <= values[parts[at]!.part]! && values[parts[at]!.part]! <= most);
}

/** One value, a few, or a stretch of numbers or times. An other key that does not fit has no value. */
function sharedValue(
  { encoding, salt }: Part,
  own: readonly PartValue[],
  others: readonly (PartValue | undefined)[],
): string | undefined {
  const distinct = new Set(own);
  const said = (value: PartValue): string => formatPartValue(encoding, value) || "''";
  /** `choices` is how many such traits there are, of which the one that fits is picked afterwards. */
  const isTelling = (has: (value: PartValue) => boolean, choices: number): boolean => {
    const having = others.filter((value) => value !== undefined && has(value)).length;
    return chanceOfAll(own.length, { looked: others.length, having }) + Math.log(choices) < BY_CHANCE;
  };
  if (distinct.size <= MOST_VALUES) {
    const choices = new Set([...own, ...others]).size ** distinct.size;
    const holds =
      others.length > 0
        ? isTelling((value) => distinct.has(value), choices)
        : own.length >= FEWEST_ALONE * distinct.size ** 2;
    if (holds) return [...distinct].sort(compare).map(said).join(' or ');
  }
  if (distinct.size === 1 || salt || encoding.kind === 'code') return undefined;
  const [least, most] = extent(own);
  if (encoding.kind === 'text') {
    const start = sliceKey(least as Key, 0, sharedBytes(least as Key, most as Key));
    const isTold =
      start !== '' &&
      readableTextOf(start) !== null &&
      isTelling((value) => (value as Key).startsWith(start), others.length + 1);
    return isTold ? `${said(start)}…` : undefined;
  }
  const [low, high] = [least, most] as [bigint, bigint];
  const { clock } = encoding;
  const [span, room] = clock
    ? [Number(clock.nanosOf(high) - clock.nanosOf(low)), A_YEAR]
    : [Number(high - low), encoding.kind === 'integer' && low > 0n ? Number(high) : 0];
  // Alone, they must crowd into a small part of the room that such values have.
  const isCrowded =
    span < 0.6 * room && Math.log(distinct.size) + (distinct.size - 1) * Math.log(span / room) < BY_CHANCE;
  const holds =
    others.length > 0 ? isTelling((value) => least <= value && value <= most, others.length + 1) : isCrowded;
  return holds ? stretchInWords(said(least), said(most)) : undefined;
}

/** Two times of one day share their date. */
function stretchInWords(least: string, most: string): string {
  const [from, to] = [least, most].map((text) => /^([\d-]+)T([\d:]{8})/.exec(text));
  if (!from || !to) return `${least} to ${most}`;
  return from[1] === to[1] ? `${from[1]} ${from[2]} to ${to[2]}` : `${from[1]} ${from[2]} to ${to[1]} ${to[2]}`;
}

const SHORTEST_END = 2;

/** For keys that have no parts. */
function sharedEnds(keys: readonly Key[], isTelling: (has: (key: Key) => boolean) => boolean): string[] {
  const [first, last] = [keys[0]!, keys.at(-1)!];
  if (keys.length < 2) return [];
  const start = sliceKey(first, 0, sharedBytes(first, last));
  let end = sliceKey(first, start.length);
  for (const key of keys) while (!key.endsWith(end)) end = sliceKey(end, 1);
  return [
    ...(start !== '' && isTelling((key) => key.startsWith(start)) ? [`start with ${quoteKey(start)}`] : []),
    ...(end.length >= SHORTEST_END && isTelling((key) => key.endsWith(end)) ? [`end with ${quoteKey(end)}`] : []),
  ];
}
