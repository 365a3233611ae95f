import { pack, textAt } from '../../core/base/packed.ts';
import { joinKeys, type Key, sharedBytes, sliceKey } from '../../core/keys/key.ts';
import { evenSample } from '../../layout/fit.ts';
import { styleOf } from '../../layout/guess/candidates.ts';
import type { Layout } from '../../layout/layout.ts';
import { saltIndex } from '../../layout/tell/buckets.ts';
import { prefixInTier, type PrefixLevels, type TableMap } from '../../picture/shares.ts';
import type { ScanFacts } from './facts.ts';

/* What a table's samples, or else a list of its keys, say of where its data lies. */

/** With fewer, a share is hardly worth giving. */
export const FEW_SAMPLES = 8;
const KEYS_LOOKED_AT = 300;
const TIERS = 2;

/** The keys that a map would be made of. Beside a job, only those that stand for the table will do. */
export function mappedKeys({
  samples,
  listed,
  isBlank,
  fetchedKeys,
  stream,
}: ScanFacts): 'samples' | 'listed' | undefined {
  if (stream) return undefined;
  const isListBetter =
    listed.keys.length > samples.length &&
    (fetchedKeys === 'all' || (isBlank && samples.length < (fetchedKeys ? 2 : FEW_SAMPLES)));
  if (isListBetter && samples.length < 4 * FEW_SAMPLES) return 'listed';
  return samples.length >= (isBlank ? 1 : FEW_SAMPLES) ? 'samples' : undefined;
}

export function tableMapOf(facts: ScanFacts): TableMap | undefined {
  const { samples, listed, tableBytes } = facts;
  const basis = mappedKeys(facts);
  if (!basis) return undefined;
  const keys = basis === 'listed' ? listed.keys : samples.map(({ key }) => key);
  const base = { keys: pack(keys), levels: levelsOf(evenSample(keys, KEYS_LOOKED_AT)) };
  if (basis === 'listed')
    return {
      ...base,
      before: Float64Array.from(keys.keys()),
      total: keys.length,
      unit: 'keys',
      keysPerEntry: listed.input.keysPerEntry,
    };
  const offsets = Float64Array.from(samples, ({ offsetBytes }) => Number(offsetBytes ?? NaN));
  const last = offsets.at(-1)!;
  // Without the end of the table, the last stretch counts as an average one.
  const total = tableBytes === null ? last + last / offsets.length : Number(tableBytes);
  const areSound = total > 0 && total >= last && offsets.every((offset, at) => offset >= (offsets[at - 1] ?? 0));
  return areSound
    ? { ...base, before: offsets, total, unit: 'bytes' }
    : { ...base, before: Float64Array.from(keys, (_, at) => at + 1), total: keys.length + 1, unit: 'samples' };
}

const MOST_BUCKETS = 256;

/** The map with a leading salt's buckets laid over each other. Undefined for any other layout. */
export function foldedMap(map: TableMap, layout: Layout): TableMap | undefined {
  const { lead, parts } = layout;
  const { salt, ending } = parts[0]!;
  if (saltIndex(layout) !== 0 || salt!.values!.length > MOST_BUCKETS) return undefined;
  return { ...map, buckets: { lead, heads: salt!.values!.map((bucket) => joinKeys(lead, bucket, ending)) } };
}

/** At most so many of a map's keys at even steps, each with the amount that lies around it. */
export function weighedKeys({ keys, before, total }: TableMap, most: number): { key: Key; weight: number }[] {
  const step = Math.ceil(before.length / most);
  return Array.from({ length: Math.ceil(before.length / step) }, (_, turn) => ({
    key: textAt(keys, turn * step) as Key,
    weight: (before[(turn + 1) * step] ?? total) - (before[(turn - 1) * step] ?? 0),
  }));
}

/** Tiers start where the keys first differ, and each divides them further than the one above. */
function levelsOf(keys: readonly Key[]): PrefixLevels {
  const { isText, delimiters } = styleOf(keys);
  const shared = sliceKey(keys[0]!, 0, keys.length > 1 ? sharedBytes(keys[0]!, keys.at(-1)!) : 0);
  const endsInZero = keys.every((key) => /^[ -~]+\0/.test(key));
  const depthsBy = (delimiter: string): number[] => {
    const start = delimiter === '' ? shared.length : shared.split(delimiter).length - 1;
    const depths: number[] = [];
    let kinds = 1;
    for (let depth = start + 1; depth <= start + 32 && depths.length < (delimiter === '\0' ? 1 : TIERS); depth++) {
      const prefixes = keys.flatMap((key) => prefixInTier({ delimiter, depths: [depth] }, key, 0) ?? []);
      const distinct = new Set(prefixes).size;
      if (2 * prefixes.length < keys.length) break;
      if (distinct > kinds || keys.length === 1) depths.push(depth);
      kinds = distinct;
    }
    return depths;
  };
  const delimiter = endsInZero ? '\0' : isText ? delimiters.charAt(0) : '';
  const depths = depthsBy(delimiter);
  return depths.length > 0 ? { delimiter, depths } : { delimiter: '', depths: depthsBy('') };
}
