import { firstNear } from '../../../core/base/search.ts';
import { wordAt } from '../../../core/keys/heads.ts';
import { compareKeys, type Key, sharedBytes } from '../../../core/keys/key.ts';
import type { Layout } from '../../../layout/layout.ts';
import { keyWithoutSalt } from '../../../layout/tell/buckets.ts';
import type { KeyHistogram, Tone } from '../../../picture/diagram.ts';
import type { KeyAxis } from '../../../picture/key-axis.ts';
import type { ScanAnalysis } from '../../analysis/analyse.ts';
import { type Fate, FATES, groupedKeys } from '../../analysis/listed/groups.ts';
import type { KeyList } from '../../analysis/listed/listed-keys.ts';
import { filterOnCells } from '../../model/filters.ts';

/* The listed keys on the axis. They are no stops of it, since there may be a million. */

const TONES: Readonly<Record<Fate, Tone>> = {
  'not read': 'removed',
  dropped: 'filter',
  'by bucket': 'coalesced',
  unknown: 'split',
  returned: 'read',
};

/** A key's stop, and as a fraction how far its bytes lie towards the next. */
function placesOf(keys: readonly Key[], { positions, last }: KeyAxis): Float64Array {
  const places = new Float64Array(keys.length);
  let stop = 0;
  for (let first = 0; first < keys.length;) {
    stop = firstNear(stop, last, (each) => positions[each]! > keys[first]!) - 1;
    const next = stop + 1 < last ? positions[stop + 1] : undefined;
    const end = next === undefined ? keys.length : firstNear(first, keys.length, (at) => keys[at]! >= next);
    // At an end of the axis, the keys themselves set the scale.
    const [low, high] = [stop === 0 ? keys[first]! : positions[stop]!, next ?? keys[end - 1]!];
    const depth = sharedBytes(low, high);
    const valueOf = (key: Key): number => (wordAt(key, depth) >>> 0) + (wordAt(key, depth + 4) >>> 8) / 2 ** 24;
    const [from, width] = [valueOf(low), valueOf(high) - valueOf(low)];
    const [lead, room] = [stop === 0 ? 0.3 : 0.01, stop === 0 || next === undefined ? 0.68 : 0.98];
    for (; first < end; first++)
      places[first] = stop + lead + room * (width > 0 ? (valueOf(keys[first]!) - from) / width : 0.5);
  }
  return places;
}

/** More than this would take too long to sort again without their salt. */
export const MOST_FOLDED = 100_000;

/** With `salted`, the axis is of keys without its leading salt. */
export function keyHistogram(analysis: ScanAnalysis, axis: KeyAxis, salted?: Layout): KeyHistogram | undefined {
  const { listed, isBlank, fetchedKeys } = analysis;
  if (listed.keys.length === 0 || (salted && listed.keys.length > MOST_FOLDED)) return undefined;
  const { groups, groupOf: ofListed } = groupedKeys(analysis);
  const { keys, groupOf } = salted ? folded(salted, listed, ofListed) : { keys: listed.keys, groupOf: ofListed };
  const places = placesOf(keys, axis);
  const own = keys.length > listed.entries.length ? 'Possible keys' : 'Your keys';
  const heading = { title: fetchedKeys ? 'Table’s keys' : own, total: places.length };
  if (isBlank) return { ...heading, series: [{ label: '', tone: 'read', places }] };
  const labels: Partial<Record<Fate, string>> = {
    unknown: 'perhaps dropped',
    'by bucket': 'depends on the bucket',
    ...(filterOnCells(analysis.rowFilters, analysis.condition) && { returned: 'read' }),
  };
  const series = FATES.map((fate) => ({
    label: labels[fate] ?? fate,
    tone: TONES[fate],
    places: groups.some((group) => group.fate === fate)
      ? places.filter((_, at) => groups[groupOf[at]!]!.fate === fate)
      : new Float64Array(0),
  }));
  return { ...heading, series: series.filter((each) => each.places.length > 0) };
}

function folded(layout: Layout, listed: KeyList, groupOf: Uint8Array): { keys: Key[]; groupOf: Uint8Array } {
  const unsalted = listed.keys
    .flatMap((salted, at) => {
      const key = listed.isEntry(salted) ? keyWithoutSalt(layout, salted)?.key : undefined;
      return key === undefined ? [] : { key, group: groupOf[at]! };
    })
    .sort((a, b) => compareKeys(a.key, b.key));
  return { keys: unsalted.map(({ key }) => key), groupOf: Uint8Array.from(unsalted, ({ group }) => group) };
}
