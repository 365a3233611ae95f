import type { Key } from '../../core/keys/key.ts';
import { cutKey } from '../cut.ts';
import { USUAL } from '../encodings/table.ts';
import { REST, specOf, type Layout } from '../layout.ts';
import type { LayoutSpec, PartSpec, SaltSpec } from '../notation.ts';
import { DIGEST_BYTES, HASHES, startOfDigest } from '../salts.ts';

/* Whether the first part of a guessed layout is a salt or a hash, and of what. */

const MOST_BUCKETS = 256;
/** How unlikely it must be, in bits, that a hash matches by chance. */
const LEAST_EVIDENCE = 20;
const KEYS_HASHED = 40;

interface HashInput {
  readonly name: string;
  readonly values: readonly Key[];
}

/** Undefined when it is neither. `keys` may stop early, and only `rows` are real rows' keys, whose salt is their own. */
export function withSalt(layout: Layout, keys: readonly Key[], rows: readonly Key[]): LayoutSpec | undefined {
  const spec = specOf(layout);
  const { encoding } = layout.parts[0]!;
  if (layout.parts.length < 2 || encoding.kind === 'time') return undefined;
  const firsts = [...new Set(keys.flatMap((key) => cutKey(layout, key).pieces.slice(0, 1)))];
  const cuts = rows.map((key) => ({ key, ...cutKey(layout, key) })).filter(({ fit }) => fit === 'whole');
  const hashed = cuts.filter((_, at) => at % Math.ceil(cuts.length / KEYS_HASHED) === 0);
  const own = hashed.map(({ pieces }) => pieces[0]!);
  const inputs: HashInput[] = [
    ...layout.parts.slice(1).map(({ name }, at) => ({ name, values: hashed.map(({ pieces }) => pieces[at + 1]!) })),
    {
      name: REST,
      values: hashed.map(
        ({ key, pieces }) =>
          (layout.lead + key.slice(layout.lead.length + pieces[0]!.length + layout.parts[0]!.ending.length)) as Key,
      ),
    },
  ];
  const found = bucketed(layout, firsts, own, inputs) ?? digested(layout, own, inputs) ?? unknownHash(layout, firsts);
  return found && { ...spec, parts: spec.parts.with(0, { ...spec.parts[0]!, ...found }) };
}

function bucketed(
  { parts: [first] }: Layout,
  firsts: readonly Key[],
  own: readonly Key[],
  inputs: readonly HashInput[],
): Partial<PartSpec> | undefined {
  const { encoding } = first!;
  if (encoding.kind !== 'integer' || firsts.length < 2) return undefined;
  const numbers = firsts.map((bytes) => Number(encoding.read(bytes)));
  const seen = Math.max(...numbers) + 1;
  if (Math.min(...numbers) < 0 || seen > (encoding.isReadable ? 1000 : MOST_BUCKETS)) return undefined;
  const buckets = own.map((bytes) => Number(encoding.read(bytes)));
  const salt = (found: SaltSpec): Partial<PartSpec> => ({ name: 'salt', salt: found });
  const most = Math.min(Number(encoding.limits[1]) + 1, Math.ceil(seen * 1.5) + 2);
  for (const { name: of, values } of inputs) {
    if (new Set(values).size * Math.log2(seen) < LEAST_EVIDENCE) continue;
    for (const [name, { bucketOf }] of Object.entries(HASHES))
      for (let total = seen; total <= most; total++)
        if (values.every((value, at) => bucketOf(value, total) === buckets[at]))
          return salt({ hash: { name, of }, buckets: total });
  }
  // Ids start at 1, have gaps, and are given room to grow.
  const isNarrow = encoding.isReadable
    ? firsts.every(({ length }) => length <= String(seen).length + 1)
    : encoding.width! <= 2;
  return isNarrow && numbers.includes(0) && firsts.length >= Math.max(3, 0.7 * seen)
    ? salt({ hash: null, buckets: seen })
    : undefined;
}

function digested(
  { parts: [first] }: Layout,
  own: readonly Key[],
  inputs: readonly HashInput[],
): Partial<PartSpec> | undefined {
  const width = own[0]?.length ?? 0;
  const isHex = first!.encoding.isReadable;
  if (width > (isHex ? 2 : 1) * DIGEST_BYTES) return undefined;
  for (const { name: of, values } of inputs) {
    if (new Set(values).size * width * (isHex ? 4 : 8) < LEAST_EVIDENCE) continue;
    for (const [name, { digestOf }] of Object.entries(HASHES))
      if (digestOf && values.every((value, at) => startOfDigest(digestOf(value), width, isHex) === own[at]))
        return {
          name: 'hash',
          encoding: (isHex ? USUAL.hex : USUAL.bytes)(width),
          modifiers: [],
          salt: { hash: { name, of }, buckets: null },
        };
  }
  return undefined;
}

function unknownHash({ parts: [first] }: Layout, firsts: readonly Key[]): Partial<PartSpec> | undefined {
  const isHex =
    firsts.every((bytes) => bytes.length === firsts[0]!.length && /^[\da-f]{1,8}$/.test(bytes)) &&
    firsts.some((bytes) => /\d/.test(bytes));
  return first!.encoding.kind === 'text' && isHex && firsts.length >= 8 ? { name: 'hash' } : undefined;
}
