import { pack } from '../../../core/base/packed.ts';
import { groupBy } from '../../../core/base/search.ts';
import { list } from '../../../core/base/words.ts';
import { formatBareKey } from '../../../core/keys/escaped.ts';
import { successor } from '../../../core/keys/key.ts';
import { compareStarts, singleKey, type RowRange } from '../../../core/ranges/range.ts';
import type { Layout } from '../../../layout/layout.ts';
import {
  alikeBuckets,
  bucketNames,
  bucketsOf,
  keyWithoutSalt,
  saltIndex,
  type Bucket,
} from '../../../layout/tell/buckets.ts';
import { type Diagram, type Lane, makeLane, placesFromWeights, RANK, type Tone } from '../../../picture/diagram.ts';
import { KeyAxis } from '../../../picture/key-axis.ts';
import type { ScanAnalysis } from '../../analysis/analyse.ts';
import { holdsFittingKeys } from '../../analysis/differences.ts';
import { keyHistogram } from '../listed/places.ts';

/* One row for each bucket of a salt, on the axis that they share, so that the odd one out shows at a glance. */

const MOST_RANGES = 5000;
/** With more buckets than this, those that are read alike share a row. */
const MOST_APART = 8;
const MOST_ROWS = 32;
/** The room before the first key and after the last, where nothing is read, as a share of that between two keys. */
const BARE_GAP = 0.3;

interface TonedRange {
  readonly range: RowRange;
  readonly tone: Tone;
}

const BAR_NAMES: Partial<Record<Tone, string>> = {
  removed: 'only the baseline reads it',
  added: 'only the job reads it',
};

/** Null unless a salt leads the key, and its buckets fit on a screen. */
export function bucketsDiagram(analysis: ScanAnalysis, layout: Layout): Diagram | null {
  const { read, baseline, pins, stream, set, cutting } = analysis;
  if (set || cutting) return null;
  const { kept = read, dropped = [], added = [] } = baseline?.comparison ?? {};
  if (stream || saltIndex(layout) !== 0 || kept.length + dropped.length + added.length > MOST_RANGES) return null;
  const fitting = (ranges: readonly RowRange[]): RowRange[] =>
    ranges.filter((range) => holdsFittingKeys(layout, range));
  const sides = (
    [
      ['read', kept],
      ['removed', fitting(dropped)],
      ['added', fitting(added)],
    ] as const
  ).map(([tone, ranges]) => ({ tone, buckets: bucketsOf(layout, ranges) }));
  const barsOf = new Map<Bucket, TonedRange[]>();
  const buckets = sides[0]!.buckets.map((bucket, at) => {
    const bars = sides.flatMap(({ tone, buckets: own }) => own[at]!.ranges.map((range) => ({ range, tone })));
    const whole = { ...bucket, ranges: bars.map(({ range }) => range) };
    barsOf.set(
      whole,
      bars.sort((a, b) => compareStarts(a.range, b.range)),
    );
    return whole;
  });
  const tonesOf = (bucket: Bucket): string =>
    barsOf
      .get(bucket)!
      .map(({ tone }) => tone)
      .join();
  const rows =
    buckets.length <= MOST_APART
      ? buckets.map((bucket) => [bucket])
      : alikeBuckets(buckets).flatMap((alike) => [...groupBy(alike, tonesOf).values()]);
  const all = rows.flatMap(([first]) => first!.ranges);
  if (rows.length > MOST_ROWS || all.length === 0) return null;
  const placed = pins.flatMap((pin, index) => {
    const { bytes, key } = keyWithoutSalt(layout, pin) ?? {};
    const row = rows.findIndex((own) => own.some((bucket) => bucket.bytes === bytes));
    return key && row >= 0 ? { key, row, index, label: formatBareKey(pin) } : [];
  });
  const axis = new KeyAxis([...all, ...placed.map(({ key }) => singleKey(key))], []);
  const stopCount = axis.positions.length;
  const isCovered = (gap: number): boolean =>
    (gap > 0 || all.some(({ start }) => start === '')) && (gap < stopCount - 2 || all.some(({ end }) => end === ''));
  const lanes = rows.map((own): Lane => {
    const bars = barsOf.get(own[0]!)!;
    const title = `${layout.parts[0]!.name} ${list(bucketNames(buckets, own), 3)}`;
    const heading = {
      id: `bucket ${own[0]!.name}`,
      title,
      subtitle: '',
      tone: 'read',
      noun: 'range',
      isWritten: true,
    } as const;
    const labels = bars.map(({ tone }) => BAR_NAMES[tone] ?? '');
    const lane = makeLane(
      heading,
      { ...axis.orderedBars(bars.map(({ range }) => range)), spans: null, labels },
      stopCount,
    );
    return { ...lane, accents: bars.flatMap(({ tone }, bar) => (tone === 'read' ? [] : { bar, tone })) };
  });
  return {
    stopCount,
    stopTexts: pack(axis.positions),
    stopRanks: new Uint8Array(stopCount).fill(RANK.cut),
    afterKey: axis.afterKey,
    weights: placesFromWeights(
      Float64Array.from({ length: stopCount - 1 }, (_, gap) => (isCovered(gap) ? 1 : BARE_GAP)),
      0,
    ),
    lanes,
    heights: [],
    histogram: keyHistogram(analysis, axis, layout),
    samples: null,
    pins: placed.map(({ key, row, index, label }) => ({
      from: axis.stopOf(key),
      to: axis.stopOf(successor(key)),
      label,
      index,
      lane: lanes[row]!.id,
    })),
    badges: [],
    strip: null,
    isByBucket: true,
  };
}
