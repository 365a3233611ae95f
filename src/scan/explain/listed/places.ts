import { firstNear } from '../../../core/base/search.ts';
import { wordAt } from '../../../core/keys/heads.ts';
import { type Key, sharedBytes } from '../../../core/keys/key.ts';
import type { KeyHistogram, Tone } from '../../../picture/diagram.ts';
import type { KeyAxis } from '../../../picture/key-axis.ts';
import type { ScanAnalysis } from '../../analysis/analyse.ts';
import { type Fate, FATES, groupedKeys } from '../../analysis/listed/groups.ts';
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
export function placesOf(keys: readonly Key[], { positions, last }: KeyAxis): Float64Array {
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

export function keysTitle({ listed, fetchedKeys }: ScanAnalysis): string {
  if (fetchedKeys) return 'Table’s keys';
  return listed.input.keysPerEntry > 1 ? 'Possible keys' : 'Your keys';
}

export function keyHistogram(analysis: ScanAnalysis, axis: KeyAxis): KeyHistogram | undefined {
  const { listed, isBlank } = analysis;
  if (listed.keys.length === 0) return undefined;
  const places = placesOf(listed.keys, axis);
  const { groups, groupOf } = groupedKeys(analysis);
  const heading = { title: keysTitle(analysis), total: places.length };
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
