import { messageOf } from '../core/base/finding.ts';
import { count, quote } from '../core/base/words.ts';
import { parseEscaped, quoteKey } from '../core/keys/escaped.ts';
import { EMPTY_KEY, joinKeys, sliceKey, type Key } from '../core/keys/key.ts';
import { isWithinLimits, type NumberEncoding, type PartValue } from './encodings/encoding.ts';
import { REST, type Layout, type Part } from './layout.ts';

/* From values to a key. */

/** Why a value cannot be in a part, to follow the part's name. */
export class Misfit {
  readonly why: string;

  constructor(why: string) {
    this.why = why;
  }
}

export function writeValue(part: Part, value: PartValue): Key | Misfit {
  const { encoding } = part;
  if (encoding.kind === 'text') {
    const bytes = encoding.write(String(value) as Key);
    const isHeld = encoding.takesAnyBytes || encoding.read(bytes) !== undefined;
    return isHeld ? checked(part, bytes) : new Misfit(`is text, and ${quoteKey(String(value) as Key)} is not UTF-8`);
  }
  if (typeof value !== 'bigint') return new Misfit(`cannot hold ${quoteKey(value)}`);
  if (isWithinLimits(encoding, value)) return checked(part, encoding.write(value));
  return new Misfit(`holds only ${encoding.limits.map((limit) => quote(encoding.format(limit))).join(' to ')}`);
}

/** Whether the bytes would be cut out of a key again. */
export function checked({ encoding: { width, lengthAt }, ending }: Part, bytes: Key): Key | Misfit {
  if (width !== undefined && bytes.length !== width)
    return new Misfit(`takes ${count(width, 'byte')}, and ${quoteKey(bytes)} has ${bytes.length}`);
  if (width === undefined && !lengthAt && ending !== '' && (bytes + ending).indexOf(ending) < bytes.length)
    return new Misfit(`ends at ${quoteKey(ending)}, which ${quoteKey(bytes)} holds`);
  return bytes;
}

/** A text that shows how its values are typed. */
export function exampleValue({ kind, clock, format, parse, limits }: NumberEncoding): string {
  const usual = { date: '2026-03-04', time: '2026-03-04T05:06', 'time of day': '05:06' };
  if (clock) return usual[clock.shows];
  return kind === 'code'
    ? format(limits[0] < 0n ? 1n : limits[1] / 3n)
    : format(parse(kind === 'measure' ? '1.5' : '42')![1]);
}

/** A time that names more than one value gives its first. Throws, with the reason. */
function writeTyped(part: Part, text: string): Key {
  const { encoding } = part;
  const typed = encoding.kind === 'text' ? undefined : encoding.parse(text.trim());
  if (encoding.kind !== 'text' && (!typed || typed[0] > typed[1]))
    throw new Error(`It cannot hold ${quote(text)}. Write it like ${quote(exampleValue(encoding))}.`);
  const bytes = writeValue(part, typed ? typed[0] : parseEscaped(text));
  if (bytes instanceof Misfit) throw new Error(`It ${bytes.why}.`);
  return bytes;
}

/** The computed part at `at`, given the bytes of the others. Undefined while one that it needs is missing. */
export function computedAt({ lead, parts }: Layout, pieces: readonly (Key | undefined)[], at: number): Key | undefined {
  const { input, compute } = parts[at]!.salt ?? {};
  if (input !== REST) return input === undefined || pieces[input] === undefined ? undefined : compute!(pieces[input]);
  let rest: string = lead;
  for (const [other, { ending }] of parts.entries()) {
    if (other === at) continue;
    if (pieces[other] === undefined) return undefined;
    rest += pieces[other] + ending;
  }
  return compute!(rest as Key);
}

/** The first computed part whose bytes are not those that the others give. */
export function wrongSalt(layout: Layout, pieces: readonly Key[]): Part | undefined {
  return layout.parts.find(({ salt }, at) => {
    if (!salt || pieces[at] === undefined) return false;
    const computed = computedAt(layout, pieces, at);
    return computed === undefined ? salt.values?.includes(pieces[at]) === false : computed !== pieces[at];
  });
}

/** The key, or with fewer pieces than parts the prefix that its keys start with. */
export function joinPieces(layout: Layout, pieces: readonly Key[]): Key {
  const all: Key[] = [layout.lead];
  for (let at = 0; at < pieces.length; at++) all.push(pieces[at]!, layout.parts[at]!.ending);
  const key = joinKeys(...all);
  return layout.dropsEmptyTail ? withoutEmptyTail(layout, key) : key;
}

export function withoutEmptyTail({ parts }: Layout, key: Key): Key {
  const { ending, encoding } = parts[0]!;
  const empty = encoding.kind === 'text' ? encoding.write(EMPTY_KEY) : '\0\0';
  let rest = key.endsWith(ending) ? sliceKey(key, 0, key.length - ending.length) : key;
  while (ending !== '' && rest.endsWith(ending + empty)) rest = sliceKey(rest, 0, -(ending.length + empty.length));
  return rest;
}

/** From the bytes of each part. Those that are computed are filled in. */
export function writeKey(layout: Layout, pieces: Key[]): Key {
  for (let at = 0; at < pieces.length; at++) pieces[at] = computedAt(layout, pieces, at) ?? pieces[at]!;
  return joinPieces(layout, pieces);
}

export const UNKNOWN_HASH = 'Keyspan can only work out a salt whose hash the layout names, as in “= crc32(id) % 8”.';

/** The key, or its prefix, from what was typed for the leading parts. Throws, naming the part, where one does not fit. */
export function buildKey(layout: Layout, texts: readonly (string | undefined)[]): Key {
  const naming = (part: Part, work: () => Key | undefined): Key | undefined => {
    try {
      return work();
    } catch (error) {
      throw new Error(`${part.name}: ${messageOf(error)}`, { cause: error });
    }
  };
  const typed = layout.parts.map((part, at) =>
    naming(part, () => (texts[at] === undefined ? undefined : writeTyped(part, texts[at]))),
  );
  const pieces = typed.map((piece, at) => piece ?? computedAt(layout, typed, at));
  const given = pieces.slice(0, typed.findLastIndex((piece) => piece !== undefined) + 1);
  const missing = layout.parts[given.indexOf(undefined)];
  if (!missing) return joinPieces(layout, pieces.includes(undefined) ? (given as Key[]) : (pieces as Key[]));
  const input = missing.spec.salt?.hash?.of;
  if (missing.salt && input === undefined) throw new Error(`${missing.name}: It needs a value. ${UNKNOWN_HASH}`);
  const why =
    input === undefined
      ? 'because a later part has one'
      : `or else ${input === REST ? 'every other part' : quote(input)} does`;
  throw new Error(`${missing.name}: It needs a value, ${why}.`);
}
