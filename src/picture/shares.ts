import { type PackedTexts, textAt } from '../core/base/packed.ts';
import { firstWhere } from '../core/base/search.ts';
import { count, size, sizeIn, unitFor } from '../core/base/words.ts';
import { type Key, prefixEnd } from '../core/keys/key.ts';

/* How much of a table lies between two keys. Samples only bound that, so a share is a range. */

/** What is known of where a table's data lies. */
export interface TableMap {
  /** In key order. */
  readonly keys: PackedTexts;
  /** How much lies before each. */
  readonly before: Float64Array;
  readonly total: number;
  /** `keys` are counted exactly. Without offsets, each stretch between `samples` counts as one. */
  readonly unit: 'bytes' | 'samples' | 'keys';
  /** Over 1 where each listed key stands in every bucket of a salt, and counts once. */
  readonly keysPerEntry?: number;
  /** How keys without a layout fall into tiers. */
  readonly levels: PrefixLevels;
  /** Set when it is asked about keys without their salt. Such a key starts with `lead`, and in a bucket with one of `heads` instead. */
  readonly buckets?: { readonly lead: Key; readonly heads: readonly Key[] };
}

/** A tier ends after a delimiter, or where there is none, after so many bytes. */
export interface PrefixLevels {
  readonly delimiter: string;
  /** For each tier, the number of delimiters or bytes that its prefixes have. */
  readonly depths: readonly number[];
}

/** Undefined for a key that stops before the tier does. */
export function prefixInTier({ delimiter, depths }: PrefixLevels, key: Key, tier: number): Key | undefined {
  let end = delimiter === '' ? depths[tier]! : 0;
  for (let found = 0; delimiter !== '' && found < depths[tier]! && end <= key.length; found++)
    end = key.indexOf(delimiter, end) + 1 || Infinity;
  return end <= key.length ? (key.slice(0, end) as Key) : undefined;
}

/** In the map's unit. */
export interface Share {
  readonly least: number;
  readonly most: number;
}

/** Of the keys from `start` to before `end`. Null is the end of the table. */
export function shareBetween(map: TableMap, start: Key, end: Key | null): Share {
  if (!map.buckets) return shareOfStretch(map, start, end);
  const { lead, heads } = map.buckets;
  const shares = heads.map((head) => {
    const salted = (key: Key | null): Key | null =>
      key?.startsWith(lead) ? ((head + key.slice(lead.length)) as Key) : null;
    return shareOfStretch(map, salted(start) ?? head, salted(end) ?? (prefixEnd(head) || null));
  });
  const sumOf = (side: keyof Share): number => shares.reduce((sum, share) => sum + share[side], 0);
  return { least: sumOf('least'), most: Math.min(map.total, sumOf('most')) };
}

function shareOfStretch({ keys, before, total, unit }: TableMap, start: Key, end: Key | null): Share {
  const firstFrom = (key: Key | null): number =>
    key === null ? before.length : firstWhere(0, before.length, (at) => textAt(keys, at) >= key);
  const [first, past] = [firstFrom(start), firstFrom(end)];
  if (unit === 'keys') return { least: past - first, most: past - first };
  const offsetAt = (at: number): number => (at < 0 ? 0 : (before[at] ?? total));
  // A bound at a sample, or at an end of the table, is placed exactly.
  const sidesOf = (key: Key | null, at: number): [low: number, high: number] => {
    if (key === null || key === '') return key === null ? [total, total] : [0, 0];
    return [offsetAt(at < before.length && textAt(keys, at) === key ? at : at - 1), offsetAt(at)];
  };
  const [from, to] = [sidesOf(start, first), sidesOf(end, past)];
  return { least: Math.max(0, to[0] - from[1]), most: to[1] - from[0] };
}

/** A share that is known to within this much of the table is given as one number. */
const CLOSE_ENOUGH = 0.04;

function isClose({ total }: TableMap, { least, most }: Share): boolean {
  return most - least <= CLOSE_ENOUGH * total && 2 * least >= most;
}

/** Such as "72%", "60–80%" or "≤ 3%". */
export function shareLabel(map: TableMap, share: Share): string {
  const [least, most] = [share.least, share.most].map((amount) => (100 * amount) / map.total) as [number, number];
  if (most < 1) return '< 1%';
  if (isClose(map, share))
    return `${least > 0 && least < 100 ? Math.min(99, Math.round((least + most) / 2)) : Math.round(most)}%`;
  return least < 1 ? `≤ ${Math.ceil(most)}%` : `${Math.floor(least)}–${Math.ceil(most)}%`;
}

/** Such as "about 15.2 GiB" or "216 keys". Empty for samples without offsets. */
export function amountLabel(map: TableMap, share: Share): string {
  const { least, most } = share;
  if (map.unit !== 'bytes') return map.unit === 'keys' ? count(Math.ceil(most / (map.keysPerEntry ?? 1)), 'key') : '';
  if (isClose(map, share)) return `about ${size(Math.round((least + most) / 2))}`;
  return least === 0 ? `at most ${size(most)}` : `${sizeIn(least, unitFor(most))} to ${size(most)}`;
}

/** Such as "about 72% of the table (about 15.2 GiB)". */
export function shareInWords(map: TableMap, share: Share): string {
  const label = shareLabel(map, share).replace('≤', 'at most').replace('<', 'under').replace('–', ' to ');
  const amount = amountLabel(map, share).replace('about ', '');
  const hedge = map.unit !== 'keys' && /^\d+%/.test(label) ? 'about ' : '';
  return `${hedge}${label} of the ${map.unit === 'keys' ? 'keys' : 'table'}${amount && ` (${amount})`}`;
}
