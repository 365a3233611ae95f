import { caught, syntaxError, type InputError } from '../core/base/finding.ts';
import { list, number, quote } from '../core/base/words.ts';
import { keyOfBytes, type Key } from '../core/keys/key.ts';
import { isWithinLimits, type Encoding } from './encodings/encoding.ts';
import { encodingNamed, USUAL } from './encodings/table.ts';
import { writeLayout, type LayoutSpec, type PartSpec } from './notation.ts';
import { DIGEST_BYTES, HASHES, startOfDigest } from './salts.ts';

/* A layout that has been checked, and is ready to cut and write keys. */

/** The input of a salt that is computed from all the other parts. */
export const REST = 'rest';
const MOST_BUCKETS = 10_000;
const MOST_PARTS = 64;

interface Salt {
  /** The bytes of each bucket, or of each value of a short hash. Undefined when those are many. */
  readonly values: readonly Key[] | undefined;
  /** The index of the part that it is computed from. Undefined when the hash is not known. */
  readonly input?: number | typeof REST;
  compute?(this: void, input: Key): Key;
}

export interface Part {
  readonly name: string;
  readonly spec: PartSpec;
  readonly encoding: Encoding;
  /** The literal that follows it. */
  readonly ending: Key;
  /** Set when only the fixed width of what follows says where it ends: that width. */
  readonly tail?: number;
  readonly salt?: Salt;
}

export interface Layout {
  /** Its line, or the row key schema that no line can say. */
  readonly text: string;
  readonly lead: Key;
  readonly parts: readonly Part[];
  /** Set when the encodings come from a schema, so that `specOf` does not say all. */
  readonly isSchema?: true;
  /** Set when empty parts at the end are left out with their delimiters, as in Bigtable's ordered code. */
  readonly dropsEmptyTail?: true;
}

export function specOf({ lead, parts }: Layout): LayoutSpec {
  return { lead, parts: parts.map(({ spec }) => spec) };
}

/** Whether a part's own bytes, or its ending, say where it ends. */
export function endsItself({ encoding, ending }: Pick<Part, 'encoding' | 'ending'>): boolean {
  return encoding.width !== undefined || encoding.lengthAt !== undefined || ending !== '';
}

/** Throws an InputError that names the part which cannot be used. `wrap` adds what a schema says beyond the spec. */
export function layoutOf(spec: LayoutSpec, wrap = (encoding: Encoding, _at: number): Encoding => encoding): Layout {
  if (spec.parts.length > MOST_PARTS)
    throw syntaxError(`A layout has at most ${MOST_PARTS} parts`, spec.parts[MOST_PARTS]!.span);
  const unusable = ({ name, span }: PartSpec, why: string): InputError =>
    syntaxError(`The part ${quote(name)} cannot be used`, span, why);
  const parts = spec.parts.map((own, at): Part => {
    if (spec.parts.slice(0, at).some(({ name }) => name.toLowerCase() === own.name.toLowerCase()))
      throw syntaxError(`Two parts are named ${quote(own.name)}`, own.span);
    const part = caught((): Part => {
      const encoding = wrap(encodingOfPart(own), at);
      return {
        name: own.name,
        spec: own,
        encoding,
        ending: own.ending,
        salt: own.salt && saltOf(own, encoding, spec.parts),
      };
    });
    if (part instanceof Error) throw unusable(own, part.message);
    return part;
  });
  const withTails = parts.map((part, at) => {
    const after = parts.slice(at + 1);
    if (endsItself(part) || after.length === 0) return part;
    const open = after.find(({ encoding }) => encoding.width === undefined);
    if (!open)
      return { ...part, tail: after.reduce((sum, each) => sum + each.encoding.width! + each.ending.length, 0) };
    const why = `Neither it nor ${quote(open.name)} has a fixed width. Put a delimiter right after it, or give it a width, as in “text(2)”.`;
    throw syntaxError(`The layout does not say where ${quote(part.name)} ends`, part.spec.span, why);
  });
  return { text: writeLayout(spec), lead: spec.lead, parts: withTails };
}

/** The start of a hash is no number, and is shown as it stands in the key. */
function encodingOfPart({ encoding: name, modifiers, salt }: PartSpec): Encoding {
  const encoding = encodingNamed(name, modifiers);
  if (!salt || salt.buckets !== null) return encoding;
  const most = encoding.isReadable ? 2 * DIGEST_BYTES : DIGEST_BYTES;
  if ((encoding.width ?? 0) > most) throw new Error(`The hash fills only ${most} bytes.`);
  return encodingNamed((encoding.isReadable ? USUAL.text : USUAL.bytes)(encoding.width ?? most));
}

function saltOf(own: PartSpec, encoding: Encoding, parts: readonly PartSpec[]): Salt {
  const { hash: given, buckets } = own.salt!;
  const values = buckets === null ? shortHashValues(encoding) : bucketValues(encoding, buckets);
  if (!given) return { values };
  if (!Object.hasOwn(HASHES, given.name))
    throw new Error(
      `The hashes are ${list(Object.keys(HASHES))}. For any other, give only the buckets, as in “= % 8”.`,
    );
  const { bucketOf, digestOf } = HASHES[given.name]!;
  const input = inputOf(
    given.of,
    parts.filter((part) => part !== own),
    parts,
  );
  if (buckets !== null) return { values, input, compute: (bytes) => values![bucketOf(bytes, buckets)]! };
  if (!digestOf) throw new Error(`It needs a number of buckets, as in “= ${given.name}(${given.of}) % 8”.`);
  return { values, input, compute: (bytes) => startOfDigest(digestOf(bytes), encoding.width!, encoding.isReadable) };
}

function inputOf(name: string, others: readonly PartSpec[], parts: readonly PartSpec[]): Salt['input'] {
  const input = others.find((part) => part.name.toLowerCase() === name.toLowerCase());
  if (input?.salt?.hash) throw new Error(`It is computed from ${quote(name)}, which is itself computed.`);
  if (input) return parts.indexOf(input);
  if (name !== REST) throw new Error(`It is computed from ${quote(name)}, which is no other part of this key.`);
  if (others.some(({ salt }) => salt?.hash)) throw new Error('Beside another hash, it must be computed from one part.');
  return REST;
}

function bucketValues(encoding: Encoding, buckets: number): Key[] {
  if (buckets < 1 || buckets > MOST_BUCKETS) throw new Error(`A salt has 1 to ${number(MOST_BUCKETS)} buckets.`);
  if (encoding.kind !== 'integer')
    throw new Error('A bucket is a number. Give it an encoding such as “uint8” or “digits(2)”.');
  if (!isWithinLimits(encoding, BigInt(buckets - 1)))
    throw new Error(`Its encoding cannot hold bucket ${number(buckets - 1)}.`);
  return Array.from({ length: buckets }, (_, bucket) => encoding.write(BigInt(bucket)));
}

function shortHashValues({ width, isReadable }: Encoding): Key[] | undefined {
  const total = (isReadable ? 16 : 256) ** width!;
  if (total > 256) return undefined;
  return Array.from({ length: total }, (_, at) =>
    isReadable ? (at.toString(16).padStart(width!, '0') as Key) : keyOfBytes([at]),
  );
}

/** Enough for a writer to compute the same. Undefined for a part that is not computed. */
export function describeSalt({ spec, salt, encoding }: Part): string | undefined {
  const { hash, buckets } = spec.salt ?? {};
  if (!hash) return undefined;
  const input =
    salt!.input === REST
      ? 'the key without this part and the literal after it'
      : `the bytes of ${quote(hash.of)} as they stand in the key, without a delimiter`;
  const { description, digestOf } = HASHES[hash.name]!;
  if (buckets) return `The ${digestOf ? 'first byte of the ' : ''}${description} of ${input}, modulo ${buckets}.`;
  return `The first ${encoding.width} ${encoding.isReadable ? 'lower-case hex digits' : 'bytes'} of the ${description} of ${input}.`;
}
