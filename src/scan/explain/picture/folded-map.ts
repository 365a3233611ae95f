import { pack } from '../../../core/base/packed.ts';
import { number } from '../../../core/base/words.ts';
import { formatBareKey } from '../../../core/keys/escaped.ts';
import { type Key, prefixEnd, successor } from '../../../core/keys/key.ts';
import { singleKey, WHOLE_TABLE } from '../../../core/ranges/range.ts';
import { formatBytes } from '../../../layout/encodings/encoding.ts';
import type { Layout } from '../../../layout/layout.ts';
import { keyWithoutSalt } from '../../../layout/tell/buckets.ts';
import { type Diagram, makeLane, placesFromWeights } from '../../../picture/diagram.ts';
import { KeyAxis } from '../../../picture/key-axis.ts';
import { shareBetween, shareLabel, type TableMap } from '../../../picture/shares.ts';
import type { ScanAnalysis } from '../../analysis/analyse.ts';
import { foldedMap, weighedKeys } from '../../analysis/table-map.ts';
import { keyHistogram, MOST_FOLDED } from '../listed/places.ts';

/* The map of a salted table. Its buckets share one axis, so that a value of the next part is one block, and not a sliver in each. */

const MOST_STOPS = 5000;

/** The fold leaves out the keys that are in no bucket, so it needs this share of them to be in one. */
const LEAST_PLACED = 0.95;

/** Null unless a salt leads the key. */
export function foldedMapDiagram(analysis: ScanAnalysis, layout: Layout, whole: TableMap): Diagram | null {
  const { pins, listed } = analysis;
  const map = foldedMap(whole, layout);
  if (!map || listed.keys.length > MOST_FOLDED) return null;
  const buckets = new Set(layout.parts[0]!.salt!.values);
  const placed = <Each extends { key: Key }>(all: readonly Each[]): Each[] =>
    all.flatMap((each) => {
      const unsalted = keyWithoutSalt(layout, each.key);
      return unsalted && buckets.has(unsalted.bytes) ? { ...each, key: unsalted.key } : [];
    });
  const weighed = weighedKeys(whole, MOST_STOPS);
  const known = placed(weighed);
  if (known.length < LEAST_PLACED * weighed.length) return null;
  const pinned = placed(pins.map((key, index) => ({ key, index, label: formatBareKey(key) })));
  const axis = new KeyAxis(
    pinned.map(({ key }) => singleKey(key)),
    known.map(({ key }) => key),
  );
  const stopCount = axis.positions.length;

  const heading = {
    id: 'buckets',
    title: `All ${number(buckets.size)} buckets`,
    subtitle: '',
    tone: 'split',
    noun: 'range',
    isTiling: true,
  } as const;
  const bars = {
    ...axis.orderedBars([WHOLE_TABLE]),
    spans: null,
    labels: [spreadInWords(layout, whole, map.buckets!.heads)],
  };
  const gaps = new Float64Array(stopCount - 1);
  for (const { key, weight } of known) {
    const stop = Math.max(1, axis.stopOf(key));
    gaps[stop - 1]! += weight;
    gaps[stop]! += weight;
  }
  return {
    stopCount,
    stopTexts: pack(axis.positions),
    stopRanks: new Uint8Array(stopCount),
    afterKey: axis.afterKey,
    weights: whole.unit === 'bytes' ? placesFromWeights(gaps, 0.05) : null,
    lanes: [makeLane(heading, bars, stopCount)],
    heights: [],
    map,
    histogram: keyHistogram(analysis, axis, layout),
    samples: null,
    pins: pinned.map(({ key, index, label }) => ({
      from: axis.stopOf(key),
      to: axis.stopOf(successor(key)),
      label,
      index,
    })),
    badges: [],
    strip: null,
    isByBucket: true,
  };
}

/** What the fold hides: whether the buckets are even. What follows the dot is left out where it has no room. */
function spreadInWords({ parts }: Layout, map: TableMap, heads: readonly Key[]): string {
  const { name, salt, encoding } = parts[0]!;
  if ((map.keysPerEntry ?? 1) > 1) return 'The list does not say which';
  const shares = heads
    .map((head, at) => ({
      bucket: formatBytes(encoding, salt!.values![at]!)!,
      ...shareBetween(map, head, prefixEnd(head) || null),
    }))
    .sort((a, b) => a.least + a.most - b.least - b.most);
  const [smallest, largest] = [shares[0]!, shares.at(-1)!];
  const [low, high] = [shareLabel(map, smallest), shareLabel(map, largest)];
  if (low === high) return `Each holds ${high}`;
  return largest.least <= smallest.most
    ? 'None is clearly larger than another'
    : `Largest: ${name} ${largest.bucket} with ${high} · smallest: ${name} ${smallest.bucket} with ${low}`;
}
